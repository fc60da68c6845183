import type { CreativeAssignment } from '../spec/index.js';
import { refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { mediaBuyIdOf } from '../base/ids.js';
import { bytesOf, limits, ReadBudget } from '../base/limits.js';
import { buysUsing } from '../creatives/assignments.js';
import type { Account } from '../model/account.js';
import { type MediaBuy, openLines } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import { checkAllowed } from './actions.js';
import { checkAssignment, checkCreativeDeadline } from './package-creatives.js';
import { saveBuy } from './save.js';
import { queueRecheck } from './recheck.js';
import { findBuy, readerFor } from './store.js';

type Owner = Pick<Account, 'scope' | 'callerId'>;

/** Gathers what a change to the library does to buys, so that each is saved only once. */
export class AffectedBuys {
  readonly #loaded = new Map<string, MediaBuy | undefined>();
  readonly #sizes = new Map<string, number>();
  readonly #changed = new Set<string>();
  readonly #creatives: Creative[] = [];
  readonly #budget = new ReadBudget();
  readonly #seller: Seller;
  readonly #owner: Owner;
  readonly #skippedId: string | undefined;

  /** `skippedId` names a buy that the caller saves itself. */
  constructor(seller: Seller, owner: Owner, skippedId?: string) {
    this.#seller = seller;
    this.#owner = owner;
    this.#skippedId = skippedId;
  }

  async isInUse(creativeId: string): Promise<boolean> {
    return (await buysUsing(this.#seller.db, this.#owner, creativeId, { limit: 1 })).length > 0;
  }

  noteChangeOf(creative: Creative): void {
    this.#creatives.push(creative);
  }

  /** Reads the buy that an assignment will need. Throws if the call has read too much. */
  async load(packageId: string): Promise<void> {
    const id = mediaBuyIdOf(packageId);
    if (this.#loaded.has(id)) return;
    this.#budget.check('assignments');
    const buy = await this.#find(id);
    this.#sizes.set(id, buy ? bytesOf(buy) : 0);
    this.#budget.spend(this.#sizes.get(id)!);
    this.#loaded.set(id, buy);
  }

  /** Adds the assignment, or replaces the one for the same creative. Throws if it cannot. */
  assign(packageId: string, assignment: CreativeAssignment, creative: Creative): void {
    const { buy, line } = this.#openLine(packageId);
    const { rules } = this.#seller.services;
    checkAllowed('update_creative_assignments', buy, rules, [line]);
    checkCreativeDeadline(buy, rules);
    checkAssignment(assignment, line, '');
    const { rejection_reason } = rules.reviewFor(line, assignment.creative_id, creative);
    if (rejection_reason) refuse('CREATIVE_REJECTED', rejection_reason);

    const old = line.package.creative_assignments ?? [];
    const index = old.findIndex((each) => each.creative_id === assignment.creative_id);
    if (JSON.stringify(old[index]) === JSON.stringify(assignment)) return;
    this.#grow(buy, assignment);
    const next = index < 0 ? [...old, assignment] : old.with(index, assignment);
    refuseMoreThan(limits.maxCreativesPerPackage, next.length, 'assignments');
    line.package.creative_assignments = next;
    this.#changed.add(buy.id);
  }

  /** Takes the creative out of the package. Throws if it cannot. */
  unassign(packageId: string, creativeId: string, isReplaced: boolean): void {
    const { buy, line } = this.#openLine(packageId);
    const old = line.package.creative_assignments ?? [];
    const rest = old.filter((each) => each.creative_id !== creativeId);
    if (rest.length === old.length) {
      if (isReplaced)
        refuse('CREATIVE_NOT_FOUND', 'The package does not have the creative to replace.');
      return;
    }
    checkAllowed(
      isReplaced ? 'replace_creative' : 'remove_creative',
      buy,
      this.#seller.services.rules,
      [line],
    );
    line.package.creative_assignments = unlessEmpty(rest);
    line.inlineIds = line.inlineIds?.filter((id) => id !== creativeId);
    this.#changed.add(buy.id);
  }

  /**
   * Call it after the creatives are written. A creative may be in any number of buys, so past a
   * bound the rest is left to a job, and the reply stays prompt.
   */
  async save(buyerId?: string): Promise<void> {
    const change = { buyerId, action: 'updated_creatives' };
    const done = new Set([this.#skippedId, ...this.#changed]);
    let bytes = 0;
    for (const id of this.#changed)
      bytes += await saveBuy(this.#seller, this.#loaded.get(id)!, change);

    for (const creative of this.#creatives) {
      const { db } = this.#seller;
      const limit = limits.maxBuysSavedAtOnce;
      const ids = await buysUsing(db, this.#owner, creative.asset.creative_id, {
        limit: limit + 1,
      });
      for (const id of ids.filter((each) => !done.has(each))) {
        if (done.size > limit || bytes > limits.maxBytesRead) break;
        bytes += await saveBuy(this.#seller, (await this.#find(id))!, change);
        done.add(id);
      }
      const firstLeft = ids.findIndex((id) => !done.has(id));
      if (firstLeft < 0 && ids.length <= limit) continue;
      const after = (firstLeft < 0 ? ids.at(-1) : ids[firstLeft - 1]) ?? '';
      await queueRecheck(this.#seller, this.#owner, creative, { after, buyerId });
    }
  }

  #openLine(packageId: string) {
    const buy = this.#loaded.get(mediaBuyIdOf(packageId));
    const line = buy && openLines(buy).find((each) => each.package.package_id === packageId);
    if (!buy || !line) refuse('PACKAGE_NOT_FOUND', 'There is no such package.');
    return { buy, line };
  }

  #grow({ id }: MediaBuy, assignment: CreativeAssignment): void {
    const bytes = this.#sizes.get(id)! + bytesOf(assignment);
    if (bytes > limits.maxBuyBytes) refuse('INVALID_REQUEST', 'The buy is as large as one may be.');
    this.#sizes.set(id, bytes);
  }

  #find(id: string): Promise<MediaBuy | undefined> {
    return findBuy(readerFor(this.#seller, this.#owner.callerId, this.#owner), id);
  }
}
