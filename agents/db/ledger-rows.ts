import type { Database, Tables } from 'adcp-codegen/runtime';
import { sumMoney, toMinor } from '../base/money.js';
import type { LedgerEntry } from '../model/ledger.js';
import { prepared } from './prepared.js';

declare module 'adcp-codegen/runtime' {
  interface Tables {
    /** One row for each package of each holder. Amounts are in major units. */
    ledger: {
      caller_id: string;
      holder: string;
      package_id: string;
      kind: LedgerEntry['kind'];
      scope: string;
      media_buy_id: string;
      brand: string;
      category: string | null;
      product_id: string;
      start_time: string;
      end_time: string;
      expires_at: string | null;
      currency: string;
      daily_impressions: number;
      owed: number;
      settles_from: string | null;
      simulated: 0 | 1;
    };
    /**
     * What is booked or billed, in minor units, so that no check reads all of a buyer's buys. Each
     * scope has its own rows, so its lock covers them.
     */
    owed: { caller_id: string; scope: string; currency: string; simulated: 0 | 1; units: number };
    credit: { caller_id: string; currency: string; credit_limit: number | null; paid: number };
  }
}

const insertRows = prepared((db, rows: Tables['ledger'][]) => db.insertInto('ledger').values(rows));

const addUnits = prepared((db, row: Tables['owed']) =>
  db
    .insertInto('owed')
    .values(row)
    .onConflict((conflict) =>
      conflict
        .columns(['caller_id', 'currency', 'simulated', 'scope'])
        .doUpdateSet((eb) => ({ units: eb('owed.units', '+', row.units) })),
    ),
);

export async function insertEntries(db: Database, entries: LedgerEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const rows = entries.map(rowOf);
  await insertRows(db, rows);
  await addBooked(db, rows, 1);
}

/** Takes out all entries of these holders. Returns whether they had any. */
export async function release(db: Database, callerId: string, holders: string[]): Promise<boolean> {
  const rows = await db
    .deleteFrom('ledger')
    .where('caller_id', '=', callerId)
    .where('holder', 'in', holders)
    .returningAll()
    .execute();
  await addBooked(db, rows, -1);
  return rows.length > 0;
}

/** The booked rows among these are all of one buy. */
async function addBooked(db: Database, rows: Tables['ledger'][], sign: 1 | -1): Promise<void> {
  const booked = rows.filter((row) => row.kind === 'booked' && row.owed > 0);
  if (booked.length === 0) return;
  const first = entryOf(booked[0]!);
  const amounts = booked.map((row) => sign * row.owed);
  await addOwed(db, { ...first, owed: sumMoney(amounts, first.currency) });
}

/** Adds to what counts against the buyer's credit. */
export async function addOwed(
  db: Database,
  debt: Pick<LedgerEntry, 'callerId' | 'scope' | 'currency' | 'simulated' | 'owed'>,
): Promise<void> {
  const { callerId: caller_id, scope, currency } = debt;
  const units = toMinor(debt.owed, currency);
  await addUnits(db, { caller_id, scope, currency, simulated: debt.simulated ? 1 : 0, units });
}

function rowOf(entry: LedgerEntry): Tables['ledger'] {
  return {
    caller_id: entry.callerId,
    holder: entry.holder,
    package_id: entry.packageId,
    kind: entry.kind,
    scope: entry.scope,
    media_buy_id: entry.mediaBuyId,
    brand: entry.brand,
    category: entry.category ?? null,
    product_id: entry.productId,
    start_time: entry.start,
    end_time: entry.end,
    expires_at: entry.expiresAt ?? null,
    currency: entry.currency,
    daily_impressions: entry.dailyImpressions,
    owed: entry.owed,
    settles_from: entry.settlesFrom ?? null,
    simulated: entry.simulated ? 1 : 0,
  };
}

export function entryOf(row: Tables['ledger']): LedgerEntry {
  return {
    callerId: row.caller_id,
    holder: row.holder,
    packageId: row.package_id,
    kind: row.kind,
    scope: row.scope,
    mediaBuyId: row.media_buy_id,
    brand: row.brand,
    category: row.category ?? undefined,
    productId: row.product_id,
    start: row.start_time,
    end: row.end_time,
    expiresAt: row.expires_at ?? undefined,
    currency: row.currency,
    dailyImpressions: row.daily_impressions,
    owed: row.owed,
    settlesFrom: row.settles_from ?? undefined,
    simulated: row.simulated === 1,
  };
}
