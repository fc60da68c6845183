import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, realpathSync } from 'node:fs';
import { rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Engine } from './engine.js';
import { SqliteConnection, whenFree } from './sqlite-connection.js';
import { DEFAULT_URL, IN_MEMORY, sqliteFileOf } from './sqlite-file.js';
import { SqliteWriter } from './sqlite-writer.js';

const MIN_FREE_BYTES = 1_000_000;

export async function openSqlite(url = DEFAULT_URL): Promise<Engine> {
  if (IN_MEMORY.test(url)) return openTemporary();
  if (url.includes('?')) throw new Error('A file: URL takes no parameters. Give only the path.');
  return openFile(sqliteFileOf(url)!);
}

/** A file that is deleted at the end, since two connections cannot share SQLite's memory. */
async function openTemporary(): Promise<Engine> {
  const folder = mkdtempSync(join(tmpdir(), 'adcp-state-'));
  const engine = await openFile(join(folder, 'adcp.db'), 'off');
  return {
    ...engine,
    description: 'SQLite, temporary: nothing is kept after a stop',
    close: () => engine.close().finally(() => rm(folder, { recursive: true, force: true })),
  };
}

/**
 * Writers take turns on one connection. Reads have another, so they never wait for a transaction
 * and never see one that is unfinished.
 */
async function openFile(given: string, synchronous: 'full' | 'off' = 'full'): Promise<Engine> {
  // Closing a descriptor drops every lock that this process has on the file, so one in use is left.
  if (!existsSync(given)) createPrivateFile(given, 'a');
  const path = realpathSync(given);
  const reader = new SqliteConnection(path);
  const connection = new SqliteConnection(path, () => reader.forgetStatements());
  await whenFree(() => connection.exec('pragma journal_mode = wal'));
  // `fullfsync` is for macOS, whose plain sync leaves the data in the drive's cache.
  const settings = `pragma synchronous = ${synchronous}; pragma fullfsync = on; pragma foreign_keys = on`;
  await whenFree(() => connection.exec(settings));
  // 16 MB each. A buy touches some thirty pages, and the next buy mostly the same ones.
  connection.exec('pragma cache_size = 4000; pragma wal_autocheckpoint = 4000');
  const writer = new SqliteWriter(connection);

  return {
    dialect: 'sqlite',
    description: `SQLite at ${path}`,
    begin: (caller) => writer.begin(caller),
    run: (statement, caller) =>
      statement.isRead ? whenFree(() => reader.run(statement)) : writer.run(statement, caller),
    async probe() {
      await whenFree(() => reader.run({ sql: 'select 1 from adcp_migrations limit 1' }));
      const { bavail, bsize } = await statfs(path);
      if (bavail * bsize < MIN_FREE_BYTES) throw new Error('The disk is full.');
    },
    isStorageFault: (code) => /^SQLITE_(FULL|IOERR|READONLY)/.test(code),
    backUp: (target) => backUp(path, resolve(target)),
    close: () =>
      writer.alone(async () => {
        reader.close();
        // libsql closes without this, and leaves the last commits in the log beside the file.
        await connection
          .execInBackground('pragma busy_timeout = 1000; pragma wal_checkpoint(truncate)')
          .finally(() => connection.close());
      }),
  };
}

/** The file holds a signing key and buyers' credentials. SQLite gives its log the same mode. */
function createPrivateFile(path: string, flags: 'a' | 'wx'): void {
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, flags, 0o600));
}

async function backUp(path: string, target: string): Promise<void> {
  createPrivateFile(target, 'wx');
  const connection = new SqliteConnection(path);
  try {
    await connection.execInBackground(`vacuum into '${target.replaceAll("'", "''")}'`);
  } catch (error) {
    await rm(target);
    throw error;
  } finally {
    connection.close();
  }
}
