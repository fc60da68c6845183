import type { Database, Tables } from 'adcp-codegen/runtime';
import type { MediaBuyStatus } from '../spec/index.js';
import { ownedBy, storableId, type Viewer } from '../db/tables.js';
import { refuse } from '../base/errors.js';
import { now } from '../base/time.js';
import type { MediaBuy } from '../model/buy.js';
import { nextChangeAt } from './status.js';
import type { Seller } from '../model/services.js';
import { sql } from 'kysely';
import { bodyBytes } from '../db/pages.js';
import { lock } from '../db/lock.js';
import { prepared } from '../db/prepared.js';
import type { BuyRef } from '../model/outbox.js';

type Reader = Viewer & Pick<Seller, 'db' | 'dialect' | 'services'>;

/** Sees the buys of one account, or without one, all of the caller's. */
export function readerFor(
  { db, dialect, services }: Seller,
  callerId: string,
  account?: Viewer['account'],
): Reader {
  return { db, dialect, services, caller: { id: callerId }, account };
}

/** A buy's row without its body. */
export interface BuyHead {
  id: string;
  position: string;
  bytes: number;
}

/** Someone else's buy is left out, just as a missing one is. */
function named({ db, caller, account }: Reader, ids: readonly string[]) {
  return (
    db
      .selectFrom('media_buys')
      .where('caller_id', '=', caller.id)
      .where('id', 'in', ids.map(storableId))
      // Not a plain comparison, which would make SQLite search the scope's index.
      .$if(account !== undefined, (query) => query.where(sql`scope || ''`, '=', account!.scope))
  );
}

export async function findHeads(
  reader: Reader,
  ids: readonly string[],
): Promise<Map<string, BuyHead>> {
  const rows =
    ids.length > 0 ? await named(reader, ids).select(['id', 'position', bodyBytes]).execute() : [];
  return new Map(rows.map((row) => [row.id, row]));
}

/** In the order of the ids. Check their sizes first, where there may be many. */
export async function loadBuys(reader: Reader, ids: readonly string[]): Promise<MediaBuy[]> {
  const rows = ids.length > 0 ? await named(reader, ids).select(['id', 'body']).execute() : [];
  const byId = new Map(rows.map((row) => [row.id, parse(row, reader)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function findBuy(reader: Reader, id: string): Promise<MediaBuy | undefined> {
  return (await loadBuys(reader, [id]))[0];
}

export async function getBuy(reader: Reader, id: string): Promise<MediaBuy> {
  const buy = await findBuy(reader, id);
  return buy ?? refuse('MEDIA_BUY_NOT_FOUND', 'There is no such media buy.', 'media_buy_id');
}

/** Newest first. Each status is one range of an index, so a page costs the same at any size. */
export async function listHeads(
  reader: Reader,
  statuses: readonly MediaBuyStatus[],
  page: { after?: string; limit: number },
): Promise<BuyHead[]> {
  await catchUpWithClock(reader);
  const rows = [];
  for (const status of new Set(statuses)) {
    const query = reader.db
      .selectFrom('media_buys')
      .select(['id', 'position', bodyBytes])
      .where((where) => where.and({ ...ownedBy(reader), status }))
      .$if(page.after !== undefined, (rest) => rest.where('position', '<', page.after!));
    rows.push(...(await query.orderBy('position', 'desc').limit(page.limit).execute()));
  }
  return rows.sort((a, b) => (a.position < b.position ? 1 : -1)).slice(0, page.limit);
}

function positionOf(buy: MediaBuy): string {
  return buy.createdAt + buy.id;
}

const insertBuy = prepared((db, row: Tables['media_buys']) =>
  db
    .insertInto('media_buys')
    .values(row)
    .onConflict((conflict) => conflict.columns(['caller_id', 'id']).doNothing()),
);

/** Returns the size of the buy's row. */
export async function writeBuy({ db, services }: Seller, buy: MediaBuy): Promise<number> {
  const dueAt = nextChangeAt(buy);
  const changing = {
    status: buy.status,
    due_at: dueAt ?? null,
    due_status: dueAt ? services.rules.statusAt(buy, dueAt) : buy.status,
    end_time: buy.flight.end,
    body: JSON.stringify(buy),
  };
  const { callerId: caller_id, id, scope } = buy;
  const { numAffectedRows: written } = await (buy.revision === 1
    ? insertBuy(db, { caller_id, id, scope, position: positionOf(buy), ...changing })
    : db.executeQuery(
        db
          .updateTable('media_buys')
          .set(changing)
          .where((eb) => eb.and({ caller_id, id })),
      ));
  if (written) return changing.body.length;

  // The id comes from the idempotency key. The runtime keeps a key for a while, and per account.
  const isSameAccount = (await storedBuy(db, buy)).accountId === buy.accountId;
  const code = isSameAccount ? 'IDEMPOTENCY_EXPIRED' : 'IDEMPOTENCY_CONFLICT';
  refuse(code, 'This idempotency_key has already made a buy.');
}

/** For what buyers do not see, which makes no new revision. Call it under the lock on the scope. */
export async function rewriteBuy(db: Database, buy: MediaBuy): Promise<void> {
  await db
    .updateTable('media_buys')
    .set({ body: JSON.stringify(buy) })
    .where((where) => where.and({ caller_id: buy.callerId, id: buy.id }))
    .execute();
}

export function refOf({ callerId, id }: MediaBuy): BuyRef {
  return { callerId, mediaBuyId: id };
}

export function readBuy(seller: Seller, { callerId, mediaBuyId }: BuyRef): Promise<MediaBuy> {
  return getBuy(readerFor(seller, callerId), mediaBuyId);
}

/** Takes the lock on the buy's scope, and then reads it. Call it in a transaction. */
export async function lockBuy(seller: Seller, ref: BuyRef): Promise<MediaBuy> {
  const row = await named(readerFor(seller, ref.callerId), [ref.mediaBuyId])
    .select('scope')
    .executeTakeFirst();
  if (row) await lock(seller.db, row.scope);
  return readBuy(seller, ref);
}

/** The buy as it was last saved, before the clock moved it on. */
export async function storedBuy(db: Database, { callerId, id }: MediaBuy): Promise<MediaBuy> {
  const { body } = await db
    .selectFrom('media_buys')
    .select('body')
    .where((where) => where.and({ caller_id: callerId, id }))
    .executeTakeFirstOrThrow();
  return JSON.parse(body) as MediaBuy;
}

function parse(row: { body: string }, { services }: Reader): MediaBuy {
  const buy = JSON.parse(row.body) as MediaBuy;
  buy.savedStatus ??= buy.status;
  buy.status = services.rules.statusAt(buy, now());
  return buy;
}

/** Brings the `status` column up to date with flights that have begun or ended since. */
async function catchUpWithClock({ db, dialect, caller }: Reader): Promise<void> {
  const time = now();
  const anyDue = await db
    .selectFrom('media_buys')
    .select('due_at')
    .where('caller_id', '=', caller.id)
    .where('due_at', '<=', time)
    .orderBy('due_at')
    .limit(1)
    .executeTakeFirst();
  if (!anyDue) return;

  // A row that is being saved gets its status there, and waiting for it could deadlock.
  const dueIds = db
    .selectFrom('media_buys')
    .select('id')
    .where('caller_id', '=', caller.id)
    .where('due_at', '<=', time)
    .$if(dialect === 'postgres', (query) => query.forUpdate().skipLocked());
  const due = db
    .updateTable('media_buys')
    .where('caller_id', '=', caller.id)
    .where('id', 'in', dueIds);
  await due
    .where('due_status', '<>', 'completed')
    .set((row) => ({
      status: row.ref('due_status'),
      due_at: row.ref('end_time'),
      due_status: 'completed',
    }))
    .execute();
  await due
    .where('due_status', '=', 'completed')
    .set({ status: 'completed', due_at: null })
    .execute();
}
