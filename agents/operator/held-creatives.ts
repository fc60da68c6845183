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

const held = ({ db }: Seller) =>
  db
    .selectFrom('creatives')
    .select(['caller_id as callerId', 'scope', 'id'])
    .where('status', '=', 'pending_review');

async function read(
  { db }: Seller,
  { id, ...owner }: { callerId: string; scope: string; id: string },
) {
  const creative = (await findCreative(db, owner.scope, id))!;
  return { handle: handleOf(owner.scope, creative), owner, creative };
}

/** The creatives that wait for a person, oldest first. */
export async function heldCreatives(seller: Seller, limit: number) {
  const rows = await held(seller).orderBy('updated_at').limit(limit).execute();
  return Promise.all(rows.map((row) => read(seller, row)));
}

export async function findHeld(seller: Seller, scope: string, id: string) {
  const row = await held(seller)
    .where((where) => where.and({ scope, id }))
    .executeTakeFirst();
  return row ? read(seller, row) : refuse('REFERENCE_NOT_FOUND', 'That creative no longer waits.');
}

/** Approves the creative, or with a reason rejects it. */
export async function decideCreative(
  seller: Seller,
  handle: string,
  rejectionReason?: string,
): Promise<void> {
  const gone = () =>
    refuse('REFERENCE_NOT_FOUND', 'That creative no longer waits, or the buyer has changed it.');
  for (const row of await held(seller).orderBy('updated_at').execute()) {
    const { owner, ...found } = await read(seller, row);
    if (found.handle !== handle) continue;
    return seller.transaction(async (db) => {
      await lock(db, owner.scope);
      const creative = (await findCreative(db, owner.scope, row.id))!;
      if (creative.status !== 'pending_review' || handleOf(owner.scope, creative) !== handle)
        gone();
      const status = rejectionReason === undefined ? 'approved' : 'rejected';
      await setCreativeStatus(seller, owner, creative, { status, rejectionReason });
    });
  }
  gone();
}
