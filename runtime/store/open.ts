import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Engine, openEngine } from './engine.js';
import { migrate } from './migrate.js';
import { Store } from './store.js';
import type { Migrations } from './types.js';

export interface StoreOptions {
  migrations?: Migrations;
  isTemporary?: boolean;
  /** Migrations may take longer. */
  statementTimeoutMs?: number;
}

/** Opens the database and brings it up to date. A temporary one is deleted when it is closed. */
export async function openStore(
  url: string | undefined,
  { migrations, isTemporary, statementTimeoutMs }: StoreOptions,
): Promise<Store> {
  let store: Store | undefined;
  try {
    const engine = await (isTemporary ? openTemporary() : openEngine(url));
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

async function openTemporary(): Promise<Engine> {
  const folder = mkdtempSync(join(tmpdir(), 'adcp-state-'));
  const engine = await openEngine(`file:${join(folder, 'adcp.db')}`);
  return {
    ...engine,
    close: () => engine.close().finally(() => rmSync(folder, { recursive: true, force: true })),
  };
}
