import type { Account } from 'adcp-codegen/runtime';
import type { CreativeAssignment } from '../../types/core/creative-assignment.js';
import { checkAllowed } from './actions.js';
import { type MediaBuy, openLines } from '../model/buy.js';
import { MAX_CREATIVES_PER_PACKAGE } from './checks.js';
import { saveBuy } from './save.js';
import { hasEnded } from './status.js';
import { findBuys, readerFor } from './store.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { mediaBuyIdOf } from '../base/ids.js';
import type { Seller } from '../model/services.js';
import { buysUsing } from '../creatives/assignments.js';
import type { Creative } from '../model/creative.js';

type Owner = Pick<Account, 'scope' | 'callerId'>;

/** Gathers what a change to the library does to buys, so that each is saved only once. */
export class AffectedBuys {
  readonly #loaded = new Map<string, MediaBuy | undefined>();
  readonly #changed = new Set<MediaBuy>();
  readonly #seller: Seller;
  readonly #owner: Owner;

  constructor(seller: Seller, owner: Owner) {
    this.#seller = seller;
    this.#owner = owner;
  }

  /** The running buys that have this creative. */
  async using(creativeId: string): Promise<MediaBuy[]> {
    const buys = [];
    for (const id of await buysUsing(this.#seller.db, this.#owner, creativeId)) {
      buys.push(await this.#load(id));
    }
    return buys.flatMap((buy) => (buy && !hasEnded(buy) ? buy : []));
  }

  async noteChangeOf(creativeId: string): Promise<void> {
    for (const buy of await this.using(creativeId)) this.#changed.add(buy);
  }

  /** Adds the assignment, or replaces the one for the same creative. Throws if it cannot. */
  async assign(packageId: string, assignment: CreativeAssignment, creative: Creative) {
    const buy = await this.#load(mediaBuyIdOf(packageId));
    const line = buy && openLines(buy).find((each) => each.package.package_id === packageId);
    if (!buy || !line) refuse('PACKAGE_NOT_FOUND', 'There is no such package.');
    const { rules } = this.#seller.services;
    checkAllowed('update_creative_assignments', buy, rules, [line]);
    const { rejection_reason } = rules.reviewFor(line, assignment.creative_id, creative);
    if (rejection_reason) refuse('CREATIVE_REJECTED', rejection_reason);

    const old = line.package.creative_assignments ?? [];
    const index = old.findIndex((each) => each.creative_id === assignment.creative_id);
    const next = index < 0 ? [...old, assignment] : old.with(index, assignment);
    refuseMoreThan(MAX_CREATIVES_PER_PACKAGE, next.length, 'assignments');
    line.package.creative_assignments = next;
    if (JSON.stringify(next) !== JSON.stringify(old)) this.#changed.add(buy);
  }

  /** Call it after the creatives are written. */
  async save(actor: string): Promise<void> {
    for (const buy of this.#changed) {
      await saveBuy(this.#seller, buy, { actor, action: 'updated_creatives' });
    }
  }

  async #load(id: string): Promise<MediaBuy | undefined> {
    if (!this.#loaded.has(id)) {
      const reader = readerFor(this.#seller, this.#owner.callerId, this.#owner);
      this.#loaded.set(id, (await findBuys(reader, [id]))[0]);
    }
    return this.#loaded.get(id);
  }
}
