import { runtimeMigrations } from './schema.js';
import { sql } from './sql.js';
import type { Store } from './store.js';
import type { Migrations } from './types.js';

/** Any number will do, as long as every replica uses the same one. */
const ADVISORY_LOCK = 0x61_64_63_70;

type Step = [name: string, apply: () => Promise<unknown>];

/**
 * Applies the runtime's pending steps and then the seller's, all in one transaction and under a
 * lock, so replicas may start together. Steps that only a newer replica knows are left alone.
 */
export function migrate(store: Store, migrations: Migrations = {}): Promise<void> {
  const steps = [...runtimeSteps(store), ...sellerSteps(store, migrations)];
  return store.atomically(async () => {
    if (store.dialect === 'postgres') {
      await store.run({ sql: `select pg_advisory_xact_lock(${ADVISORY_LOCK})` });
    }
    await store.run({ sql: 'create table if not exists adcp_migrations (name text primary key)' });
    const { rows } = await store.run({ sql: 'select name from adcp_migrations' });
    const applied = new Set(rows.map((row) => (row as { name: string }).name));
    for (const [name, apply] of steps.filter(([name]) => !applied.has(name))) {
      await apply().catch((cause: Error) => {
        throw new Error(`Migration ${name} failed: ${cause.message}`, { cause });
      });
      await store.change(sql`insert into adcp_migrations values (${name})`);
    }
  });
}

function runtimeSteps(store: Store): Step[] {
  return Object.entries(runtimeMigrations).map(([name, statements]) => [
    `runtime/${name}`,
    async () => {
      for (const statement of statements) await store.run({ sql: statement });
    },
  ]);
}

function sellerSteps(store: Store, migrations: Migrations): Step[] {
  return Object.keys(migrations)
    .sort()
    .map((name) => [`seller/${name}`, async () => migrations[name]!(store.db, store.dialect)]);
}
