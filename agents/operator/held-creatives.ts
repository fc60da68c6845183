import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { setCreativeStatus } from '../buys/creative-status.js';
import { findCreative } from '../creatives/store.js';
import { lock } from '../db/lock.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';

export const HELD_PREFIX = 'creative_';

/** It stands for the content too, so a creative that was replaced after you saw it is not decided. */
function handleOf(scope: string, { asset }: Creative): string {
  return HELD_PREFIX + digest(scope, asset);
}

/** The creatives that wait for a person, oldest first. */
export async function* heldCreatives({ db }: Seller) {
  const rows = await db
    .selectFrom('creatives')
    .select(['caller_id as callerId', 'scope', 'id'])
    .where('status', '=', 'pending_review')
    .orderBy('updated_at')
    .execute();
  for (const { id, ...owner } of rows) {
    const creative = (await findCreative(db, owner.scope, id))!;
    yield { handle: handleOf(owner.scope, creative), owner, creative };
  }
}

/** Approves the creative, or with a reason rejects it. */
export async function decideCreative(
  seller: Seller,
  handle: string,
  rejectionReason?: string,
): Promise<void> {
  const gone = () =>
    refuse('REFERENCE_NOT_FOUND', `No creative waits as ${handle}. It may have changed.`);
  for await (const held of heldCreatives(seller)) {
    if (held.handle !== handle) continue;
    const { owner } = held;
    return seller.transaction(async (db) => {
      await lock(db, owner.scope);
      const creative = (await findCreative(db, owner.scope, held.creative.asset.creative_id))!;
      if (creative.status !== 'pending_review' || handleOf(owner.scope, creative) !== handle)
        gone();
      const status = rejectionReason === undefined ? 'approved' : 'rejected';
      await setCreativeStatus(seller, owner, creative, { status, rejectionReason });
    });
  }
  gone();
}
