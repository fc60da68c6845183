import { hash, randomBytes } from 'node:crypto';
import type { Database } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';

/** A link is good once, and is traded for a session. */
export const MINUTES_VALID = { link: 15, session: 12 * 60 };

type Kind = keyof typeof MINUTES_VALID;

/** Returns the secret, which is not stored. */
export async function issuePass(db: Database, kind: Kind, staff: string): Promise<string> {
  const secret = randomBytes(32).toString('base64url');
  const expires_at = new Date(Date.now() + MINUTES_VALID[kind] * 60_000).toISOString();
  await db.deleteFrom('staff_passes').where('expires_at', '<=', now()).execute();
  await db
    .insertInto('staff_passes')
    .values({ digest: hash('sha256', secret), kind, staff, expires_at })
    .execute();
  return secret;
}

export async function holderOf(db: Database, kind: Kind, secret = '') {
  const row = await db
    .selectFrom('staff_passes')
    .select('staff')
    .where((where) => where.and({ digest: hash('sha256', secret), kind }))
    .where('expires_at', '>', now())
    .executeTakeFirst();
  return row?.staff;
}

/** Ends the pass, and says whose it was. Of two who try at once, only one is told. */
export async function usePass(db: Database, kind: Kind, secret = '') {
  const row = await db
    .deleteFrom('staff_passes')
    .where((where) => where.and({ digest: hash('sha256', secret), kind }))
    .where('expires_at', '>', now())
    .returning('staff')
    .executeTakeFirst();
  return row?.staff;
}

/** Returns how many there were. */
export async function endPassesOf(db: Database, staff: string): Promise<number> {
  const ended = db.deleteFrom('staff_passes').where('staff', '=', staff);
  return Number((await ended.executeTakeFirst()).numDeletedRows);
}

export async function signInLink(db: Database, site: string, staff: string): Promise<string> {
  return `${site}/sign-in?link=${await issuePass(db, 'link', staff)}`;
}
