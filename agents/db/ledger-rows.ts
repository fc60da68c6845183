import type { Database, Tables } from 'adcp-codegen/runtime';
import { sumMoney } from '../base/money.js';
import type { LedgerEntry } from '../model/ledger.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    /** One row for each package of each holder. Amounts are in major units. */
    ledger: {
      caller_id: string;
      holder: string;
      package_id: string;
      kind: LedgerEntry['kind'];
      media_buy_id: string;
      brand: string;
      product_id: string;
      start_time: string;
      end_time: string;
      expires_at: string | null;
      currency: string;
      daily_impressions: number;
      owed: number;
      is_settled: 0 | 1;
      simulated: 0 | 1;
    };
    /** The sum of `owed` over booked rows that are settled, so that no check reads a buyer's past. */
    settled: { caller_id: string; currency: string; simulated: 0 | 1; owed: number };
    credit: { caller_id: string; currency: string; credit_limit: number | null; paid: number };
  }
}

export async function insertEntries(db: Database, entries: LedgerEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const rows = entries.map(rowOf);
  await db.insertInto('ledger').values(rows).execute();
  await addSettled(db, rows, 1);
}

/** Takes out all entries of these holders. Returns whether they had any. */
export async function release(db: Database, callerId: string, holders: string[]): Promise<boolean> {
  const rows = await db
    .deleteFrom('ledger')
    .where('caller_id', '=', callerId)
    .where('holder', 'in', holders)
    .returningAll()
    .execute();
  await addSettled(db, rows, -1);
  return rows.length > 0;
}

/** The booked rows among these are all of one buy. */
async function addSettled(db: Database, rows: Tables['ledger'][], sign: 1 | -1): Promise<void> {
  const settled = rows.filter((row) => row.kind === 'booked' && row.is_settled && row.owed > 0);
  if (settled.length === 0) return;
  const { caller_id, currency, simulated } = settled[0]!;
  const owed = sumMoney(
    settled.map((row) => sign * row.owed),
    currency,
  );
  await db
    .insertInto('settled')
    .values({ caller_id, currency, simulated, owed })
    .onConflict((conflict) =>
      conflict
        .columns(['caller_id', 'currency', 'simulated'])
        .doUpdateSet((eb) => ({ owed: eb('settled.owed', '+', owed) })),
    )
    .execute();
}

function rowOf(entry: LedgerEntry): Tables['ledger'] {
  return {
    caller_id: entry.callerId,
    holder: entry.holder,
    package_id: entry.packageId,
    kind: entry.kind,
    media_buy_id: entry.mediaBuyId,
    brand: entry.brand,
    product_id: entry.productId,
    start_time: entry.start,
    end_time: entry.end,
    expires_at: entry.expiresAt ?? null,
    currency: entry.currency,
    daily_impressions: entry.dailyImpressions,
    owed: entry.owed,
    is_settled: entry.isSettled ? 1 : 0,
    simulated: entry.simulated ? 1 : 0,
  };
}

export function entryOf(row: Tables['ledger']): LedgerEntry {
  return {
    callerId: row.caller_id,
    holder: row.holder,
    packageId: row.package_id,
    kind: row.kind,
    mediaBuyId: row.media_buy_id,
    brand: row.brand,
    productId: row.product_id,
    start: row.start_time,
    end: row.end_time,
    expiresAt: row.expires_at ?? undefined,
    currency: row.currency,
    dailyImpressions: row.daily_impressions,
    owed: row.owed,
    isSettled: row.is_settled === 1,
    simulated: row.simulated === 1,
  };
}
