import { openEngine } from './engine.js';
import { migrate } from './migrate.js';
import { Store } from './store.js';
import type { Migrations } from './types.js';

export interface StoreOptions {
  migrations?: Migrations;
  /** Migrations may take longer. */
  statementTimeoutMs?: number;
}

/** Opens the database and brings it up to date. */
export async function openStore(
  url: string | undefined,
  { migrations, statementTimeoutMs }: StoreOptions,
): Promise<Store> {
  let store: Store | undefined;
  try {
    const engine = await openEngine(url);
    store = new Store(engine);
    await migrate(store, migrations);
    if (statementTimeoutMs) engine.limitStatements?.(statementTimeoutMs);
    return store;
  } catch (cause) {
    await store?.close();
    // A refused connection to a name with several addresses has a code and no message.
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot open the database: ${message || code}`, { cause });
  }
}
