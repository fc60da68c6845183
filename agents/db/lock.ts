import type { Database } from 'adcp-codegen/runtime';
import { isSqlite } from './prepared.js';

/**
 * Waits for every other transaction that holds this name, on any replica, and holds it until the
 * current one ends. Whatever is read after it can be changed and written back with no lost update.
 */
export async function lock(db: Database, name: string): Promise<void> {
  // SQLite runs one transaction at a time.
  if (isSqlite(db)) return;
  await db
    .insertInto('locks')
    .values({ name })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name }))
    .execute();
}
