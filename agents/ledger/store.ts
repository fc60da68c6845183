import type { Database } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';
import { entryOf } from '../db/ledger-rows.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { LedgerEntry } from '../model/ledger.js';
import type { Seller } from '../model/services.js';

export type LedgerReader = Pick<Seller, 'db' | 'services'>;

/** The rows that count. Once an ad server is live, a simulated buy takes nothing from it. */
export function countedRows({ db, services }: LedgerReader) {
  return db
    .selectFrom('ledger')
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', now())]))
    .$if(services.adServers.live !== undefined, (query) => query.where('simulated', '=', 0));
}

/** The buyer's rows that wait or are proposed. They expire, so they do not pile up as buys do. */
export function heldRows(seller: LedgerReader, callerId: string) {
  return countedRows(seller)
    .where('caller_id', '=', callerId)
    .where('kind', 'in', ['waiting', 'proposed']);
}

/** Those that run at any time in the period. Without an end, from its start on. */
export async function entriesFor(
  seller: LedgerReader,
  { productIds, period }: { productIds: string[]; period: Pick<Period, 'start'> & Partial<Period> },
): Promise<LedgerEntry[]> {
  if (productIds.length === 0) return [];
  const rows = await countedRows(seller)
    .selectAll()
    .where('product_id', 'in', productIds)
    .where('end_time', '>', period.start)
    .whereRef('end_time', '>', 'start_time')
    .$if(period.end !== undefined, (query) => query.where('start_time', '<', period.end!))
    .execute();
  return rows.map(entryOf);
}

/** A proposal to change a buy lapses when the buy changes. */
export async function releaseAmendments(db: Database, { callerId, id }: MediaBuy): Promise<void> {
  await db
    .deleteFrom('ledger')
    .where((where) => where.and({ caller_id: callerId, kind: 'proposed', media_buy_id: id }))
    .execute();
}

export async function dropExpiredProposals(db: Database, callerId: string): Promise<void> {
  await db
    .deleteFrom('ledger')
    .where((where) => where.and({ caller_id: callerId, kind: 'proposed' }))
    .where('expires_at', '<=', now())
    .execute();
}
