import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';

/** Counts no further than `most` of each kind, so that it stays quick. */
export async function countWaiting({ db, buyers }: Seller, most: number): Promise<number> {
  const lists = await Promise.all([
    db.selectFrom('approvals').select('task_id').limit(most).execute(),
    db
      .selectFrom('creatives')
      .select('status')
      .where('status', '=', 'pending_review')
      .limit(most)
      .execute(),
    db
      .selectFrom('accounts')
      .select('status')
      .where('status', '=', 'pending_approval')
      .limit(most)
      .execute(),
    buyers.waitingSubjects(),
  ]);
  return lists.reduce((total, list) => total + list.length, 0);
}

export async function listAccounts(
  { db }: Seller,
  filter: { status?: string; callerId?: string; after?: string; limit?: number },
): Promise<Account[]> {
  const { status, callerId, after, limit } = filter;
  const rows = await db
    .selectFrom('accounts')
    .select('body')
    .$if(status !== undefined, (query) => query.where('status', '=', status!))
    .$if(callerId !== undefined, (query) => query.where('caller_id', '=', callerId!))
    .$if(after !== undefined, (query) => query.where('id', '>', after!))
    .$if(limit !== undefined, (query) => query.limit(limit!))
    .orderBy('caller_id')
    .orderBy('id')
    .execute();
  return rows.map((row) => JSON.parse(row.body) as Account);
}
