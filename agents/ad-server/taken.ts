import type { Database } from 'adcp-codegen/runtime';
import { earlier, later, now } from '../base/time.js';
import type { Order, Period } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';

/** From the first to the last moment at which the ad server may have served a package. */
interface Span extends Period {
  /** The budget that it has for the package, and since when it has had no higher one. */
  budget?: { amount: number; since: string };
}

/** By package. */
export type Serving = Record<string, Span>;

/** What a real ad server holds of a buy. */
export interface Taken {
  /** What `putOrder` last returned. */
  ids?: unknown;
  /** Absent for a buy from before this was recorded. */
  serving?: Serving;
  /** The buy as it was when the ad server last took it. Absent until it has taken any. */
  buy?: MediaBuy;
  /** The last order that it took, or until then the first that it was sent. */
  order?: Order;
}

export async function readTaken(db: Database, id: string): Promise<Taken> {
  const query = db.selectFrom('taken_orders').selectAll().where('media_buy_id', '=', id);
  const row = await query.executeTakeFirst();
  return {
    ids: parsed(row?.ids),
    serving: parsed(row?.serving),
    buy: parsed(row?.buy),
    order: parsed(row?.order_body),
  };
}

/** Whether the ad server has yet to take the stops of this revision. Ask before reading what it took. */
export async function isOnItsWay({ db, outbox }: Seller, buy: MediaBuy): Promise<boolean> {
  // The outbox's entry stays pending for a moment after the order has landed.
  const entry = await outbox.get('ad_server_order', buy.id);
  return (
    entry?.status === 'pending' && (await readTaken(db, buy.id)).order?.revision !== buy.revision
  );
}

/** The small parts, which reports need, for many buys. */
export async function readServing(db: Database, ids: string[]): Promise<Map<string, Taken>> {
  const rows = await db
    .selectFrom('taken_orders')
    .select(['media_buy_id', 'ids', 'serving'])
    .where('media_buy_id', 'in', ids)
    .execute();
  const takenOf = (row?: (typeof rows)[number]): Taken =>
    row ? { ids: parsed(row.ids), serving: parsed(row.serving) } : { serving: {} };
  const byId = new Map(rows.map((row) => [row.media_buy_id, row]));
  return new Map(ids.map((id) => [id, takenOf(byId.get(id))]));
}

export async function writeTaken(db: Database, id: string, taken: Taken): Promise<void> {
  const text = (value: unknown) => (value === undefined ? null : JSON.stringify(value));
  const { ids, serving, buy, order } = taken;
  const row = { ids: text(ids), serving: text(serving), buy: text(buy), order_body: text(order) };
  await db
    .insertInto('taken_orders')
    .values({ media_buy_id: id, ...row })
    .onConflict((conflict) => conflict.column('media_buy_id').doUpdateSet(row))
    .execute();
}

/** When each package may serve, once the ad server has this order, which was sent at `sentAt`. */
export function servingAfter(before: Serving, { lineItems }: Order, sentAt: string): Serving {
  const time = now();
  const serving = Object.fromEntries(
    Object.entries(before)
      .filter(([, { start }]) => start < time)
      .map(([id, span]) => [id, { ...span, end: earlier(span.end, time) }]),
  );
  for (const { package: item, flight } of lineItems.filter((each) => each.isEnabled)) {
    const {
      start = later(flight.start, sentAt),
      end = '',
      budget,
    } = serving[item.package_id] ?? {};
    const since = budget && budget.amount <= item.budget ? budget.since : time;
    serving[item.package_id] = {
      start,
      end: later(end, flight.end),
      budget: { amount: item.budget, since },
    };
  }
  return serving;
}

function parsed<Value>(text: string | null | undefined): Value | undefined {
  return text ? (JSON.parse(text) as Value) : undefined;
}
