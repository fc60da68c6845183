import { isDeepStrictEqual } from 'node:util';
import type { Database, Tables } from 'adcp-codegen/runtime';
import { withoutBank } from '../accounts/view.js';
import { prepared } from '../db/prepared.js';
import { type Line, type MediaBuy, sameLine } from '../model/buy.js';
import { feeOf } from '../model/fees.js';
import { productIdOf } from '../model/ledger.js';

const insertEntry = prepared((db, row: Tables['media_buy_history']) =>
  db.insertInto('media_buy_history').values(row),
);

/** What the buyer sees of a revision. */
interface PublicEntry {
  revision: number;
  timestamp: string;
  /** The buyer's id, or `seller`. */
  actor: string;
  action: string;
  summary?: string;
}

/** Absent in old rows. */
interface Details {
  /** The member of staff who made the change. */
  by?: string;
  /** The one who approved it. */
  approvedBy?: string;
  reason?: string;
  changes?: Difference[];
}

export interface HistoryEntry extends PublicEntry, Details {}

export interface Difference {
  field: string;
  packageId?: string;
  from?: unknown;
  to?: unknown;
}

/** The spec's bound. */
const MAX_SUMMARY = 500;

/** What is sold and owed, as against how it is run. */
const TERMS = ['start_time', 'end_time', 'budget', 'impressions', 'targeting_overlay', 'canceled'];

export function differences(before: MediaBuy | undefined, after: MediaBuy): Difference[] {
  const ofPackages = after.lines.flatMap((line) => {
    const old = sameLine(line, before);
    const changes = compare(old && packageFields(old, before!), packageFields(line, after));
    return changes.map((change) => ({ packageId: line.package.package_id, ...change }));
  });
  const dropped = (before?.lines ?? [])
    .filter((old) => !sameLine(old, after))
    .map(({ package: item }) => ({
      packageId: item.package_id,
      field: 'budget',
      from: item.budget,
    }));
  return [...compare(before && buyFields(before), buyFields(after)), ...ofPackages, ...dropped];
}

export function changesTerms(changes: Difference[]): boolean {
  return changes.some(
    ({ field, to }) => TERMS.includes(field) || to === 'canceled' || to === 'rejected',
  );
}

export async function writeHistory(
  db: Database,
  buy: MediaBuy,
  { actor, action, ...details }: Details & Pick<PublicEntry, 'actor' | 'action'>,
): Promise<void> {
  const { callerId: caller_id, id: media_buy_id, revision, updatedAt: timestamp } = buy;
  const summary = summaryOf(details, revision === 1)
    .slice(0, MAX_SUMMARY)
    .toWellFormed();
  const entry: PublicEntry = { revision, timestamp, actor, action, summary: summary || undefined };
  // The revision is part of this row's key, so a writer that forgot the lock fails here.
  const [body, more] = [JSON.stringify(entry), JSON.stringify(details)];
  await insertEntry(db, { caller_id, media_buy_id, revision, body, details: more });
}

/** Newest first, for the staff. */
export async function readHistory(db: Database, buy: MediaBuy, limit: number) {
  const rows = await newest(db, buy, limit).select(['body', 'details']).execute();
  return rows.map(
    ({ body, details }) =>
      ({ ...JSON.parse(body), ...JSON.parse(details ?? '{}') }) as HistoryEntry,
  );
}

/** Newest first, for the buyer, who is not told the staff's names. */
export async function historyView(db: Database, buy: MediaBuy, limit: number) {
  const rows = await newest(db, buy, limit).select('body').execute();
  return rows.map(({ body }) => JSON.parse(body) as PublicEntry);
}

function newest(db: Database, buy: MediaBuy, limit: number) {
  return db
    .selectFrom('media_buy_history')
    .where((where) => where.and({ caller_id: buy.callerId, media_buy_id: buy.id }))
    .orderBy('revision', 'desc')
    .limit(limit);
}

function summaryOf({ approvedBy, reason, changes = [] }: Details, isNew: boolean): string {
  const text = (value: unknown) =>
    value === undefined ? 'none' : typeof value === 'string' ? value : JSON.stringify(value);
  const told = (isNew ? [] : changes).map(
    ({ packageId, field, from, to }) =>
      `${packageId ? `${packageId} ` : ''}${field}: ${text(from)} to ${text(to)}`,
  );
  return [approvedBy && 'Approved by the seller', reason, ...told].filter(Boolean).join('; ');
}

function compare(before: Record<string, unknown> = {}, after: Record<string, unknown>) {
  // Stored values have been through JSON, which drops what is undefined.
  const stored = (value: unknown): unknown =>
    typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
  return Object.entries(after)
    .map(([field, to]) => ({ field, from: stored(before[field]), to: stored(to) }))
    .filter(({ from, to }) => !isDeepStrictEqual(from, to));
}

function buyFields(buy: MediaBuy) {
  return {
    status: buy.savedStatus ?? buy.status,
    paused: buy.paused,
    name: buy.name,
    start_time: buy.flight.start,
    end_time: buy.flight.end,
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
    po_number: buy.poNumber,
    invoice_recipient: withoutBank(buy.invoiceRecipient),
    accepted_proposal_id: buy.accepted?.proposal_id,
  };
}

function packageFields(line: Line, buy: MediaBuy) {
  const { package: item, pricing } = line;
  return {
    product_id: productIdOf(line),
    price: pricing.fixed_price,
    budget: item.budget,
    impressions: item.impressions,
    bid_price: item.bid_price,
    daily_budget_cap: line.dailyBudgetCap,
    pacing: item.pacing,
    start_time: item.start_time,
    end_time: item.end_time,
    paused: item.paused ?? false,
    canceled: item.canceled,
    cancellation_fee: feeOf(line, buy) || undefined,
    targeting_overlay: item.targeting_overlay,
    optimization_goals: item.optimization_goals,
    creative_assignments: item.creative_assignments,
  };
}
