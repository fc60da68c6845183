import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import type { Database } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';
import { printable } from './command.js';

/** The record is written first, so that no crash can leave an action without one. */
export async function recorded<Result>(
  { db, staff }: { db: Database; staff: string },
  words: string[],
  work: () => Promise<Result>,
  note = '',
): Promise<Result> {
  const at = now();
  const id = at + randomUUID();
  const command = printable(words.join(' '));
  await db
    .insertInto('staff_actions')
    .values({ id, at, staff, command, note, outcome: 'begun' })
    .execute();
  let outcome: 'done' | 'failed' = 'failed';
  try {
    const result = await work();
    outcome = 'done';
    return result;
  } finally {
    await db.updateTable('staff_actions').set({ outcome }).where('id', '=', id).execute();
  }
}

/** Newest first. */
export function listActions(db: Database, limit: number, before?: string) {
  return db
    .selectFrom('staff_actions')
    .selectAll()
    .$if(before !== undefined, (query) => query.where('id', '<', before!))
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
}

/** Whose name goes on what is done in this shell. */
export function userName(env: NodeJS.ProcessEnv): string {
  try {
    return env.STAFF_NAME?.trim() || userInfo().username;
  } catch {
    // A container may run as a user that has only a number.
    return `user ${process.getuid?.()}`;
  }
}
