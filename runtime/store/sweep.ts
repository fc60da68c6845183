import { setImmediate as breathe } from 'node:timers/promises';
import { expiringTables } from './schema.js';
import type { Store } from './store.js';

const BATCH = 500;

/** Deletes expired rows, a few at a time so that calls are served in between. */
export async function sweep(store: Store, now: number, signal?: AbortSignal): Promise<void> {
  for (const [table, key] of Object.entries(expiringTables)) {
    // The outer test is for PostgreSQL, where a row can be renewed after the inner one saw it.
    const sql = `delete from ${table} where expires_at < ${now} and (${key}) in
      (select ${key} from ${table} where expires_at < ${now} limit ${BATCH})`;
    while (!signal?.aborted && (await store.run({ sql })).numAffectedRows === BigInt(BATCH)) {
      await breathe();
    }
  }
}
