import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { type Database, ToolError } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';
import { printable } from './command.js';

/** The record is written first, so that no crash can leave an action without one. */
export async function recorded(
  { db, staff }: { db: Database; staff: string },
  words: string[],
  work: () => Promise<string>,
  noteOf = (_printed: string) => '',
): Promise<string> {
  const at = now();
  const id = at + randomUUID();
  const begun = { id, at, staff, command: printable(words.join(' ')), note: '' };
  await db
    .insertInto('staff_actions')
    .values({ ...begun, outcome: 'begun' })
    .execute();
  const row = db.updateTable('staff_actions').where('id', '=', id);
  const printed = await work().catch(async (error: unknown) => {
    const note = error instanceof ToolError ? printable(error.message) : '';
    await row.set({ outcome: 'failed', note }).execute();
    throw error;
  });
  await row.set({ outcome: 'done', note: noteOf(printed) }).execute();
  return printed;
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
