import { isDeepStrictEqual } from 'node:util';
import type { AdcpContext } from 'adcp-codegen/runtime';
import type { CreativeAsset } from '../spec/index.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { admit, isUnchanged } from '../creatives/admission.js';
import { tellOfHeld } from '../creatives/held.js';
import { findCreative, writeCreative } from '../creatives/store.js';
import type { MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { Creative } from '../model/creative.js';
import { AffectedBuys } from './affected.js';

type Context = AdcpContext<{ account: object }>;

/** A creative that came within a package, and where in the request. */
export interface Inline {
  creative: Creative;
  field: string;
}

/** Reviews the creatives in these lists of packages. Call it before the transaction. */
export async function admitInline(
  lists: Record<string, { creatives?: CreativeAsset[] }[] | undefined>,
  offer: Offer,
  context: Context,
): Promise<Inline[]> {
  const sent = new Map<string, { asset: CreativeAsset; field: string }>();
  for (const [name, packages = []] of Object.entries(lists)) {
    for (const [place, { creatives = [] }] of packages.entries()) {
      for (const [index, each] of creatives.entries()) {
        // These three belong to the assignment, not to the library.
        const { weight: _weight, placement_refs: _refs, placement_ids: _ids, ...asset } = each;
        const field = `${name}[${place}].creatives[${index}]`;
        const first = sent.get(asset.creative_id);
        if (!first) sent.set(asset.creative_id, { asset, field });
        else if (!isDeepStrictEqual(first.asset, asset)) {
          refuse(
            'INVALID_REQUEST',
            `${first.field} has this id, and other content.`,
            `${field}.creative_id`,
          );
        }
      }
    }
  }
  refuseMoreThan(limits.maxInlineCreatives, sent.size, 'inline creatives');

  const admitted = [];
  for (const { asset, field } of sent.values()) {
    const { creative, error } = await admit(asset, offer, context);
    if (error) refuse(error.code, error.message, `${field}.${error.field}`);
    admitted.push({ creative, field });
  }
  return admitted;
}

/**
 * Adds them to the library, under the lock on the account's scope. Only a creative that `buy`
 * already has may be overwritten. Returns the ids of those that were.
 */
export async function storeInline(
  inline: Inline[],
  buy: MediaBuy,
  context: Context,
): Promise<Set<string>> {
  const { db, account } = context;
  const own = new Set(buy.lines.flatMap((line) => line.reviews.map((each) => each.creative_id)));
  const others = new AffectedBuys(context, account, buy.id);
  const overwritten = new Set<string>();
  const written: { creative: Creative }[] = [];
  for (const { creative, field } of inline) {
    const id = creative.asset.creative_id;
    const old = await findCreative(db, account.scope, id);
    if (old && isUnchanged(old, creative.asset)) continue;
    if (old && old.status !== 'archived' && !own.has(id)) {
      const message = 'The library has another creative with this id. Assign it, or use a new id.';
      refuse('INVALID_REQUEST', message, `${field}.creative_id`);
    }
    await writeCreative(db, account, {
      ...creative,
      createdAt: old?.createdAt ?? creative.createdAt,
    });
    written.push({ creative });
    others.noteChangeOf(creative);
    if (own.has(id)) overwritten.add(id);
  }
  await tellOfHeld(written, context);
  await others.save(context.caller.id);
  return overwritten;
}
