import { closeSync, existsSync, mkdirSync, openSync, realpathSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Engine, Session } from './engine.js';
import { GroupSync } from './group-sync.js';
import { SqliteConnection } from './sqlite-connection.js';

const BUSY_TIMEOUT_MS = 15_000;
const BUSY_PAUSE_MS = 5;

/**
 * Writers take turns on one connection. Reads have another, so they never wait for a transaction
 * and never see one that is unfinished.
 */
export async function openSqlite(url: string): Promise<Engine> {
  const path = createFile(url);
  const writer = new SqliteConnection(path);
  await whenFree(() => writer.exec('pragma journal_mode = wal'));
  // `full` adds one thing to `normal`: it syncs the log at each commit, stopping the event loop
  // meanwhile. That sync is made here instead, on the thread pool, before a commit is reported.
  await whenFree(() => writer.exec('pragma synchronous = normal; pragma foreign_keys = on'));
  let log: FileHandle | undefined;
  const durable = new GroupSync(async () => (log ??= await open(`${path}-wal`, 'r+')).datasync());
  const reader = new SqliteConnection(path);
  let lastTurn = Promise.resolve();

  async function takeTurn(): Promise<() => void> {
    const previous = lastTurn;
    let pass!: () => void;
    lastTurn = new Promise((done) => (pass = done));
    await previous;
    return pass;
  }

  async function begin(): Promise<Session> {
    const pass = await takeTurn();
    try {
      await whenFree(() => writer.exec('begin immediate'));
    } catch (error) {
      pass();
      throw error;
    }
    return {
      async run(statement) {
        // Some failures, such as a full disk, end the transaction by themselves.
        if (!writer.inTransaction) throw new Error('SQLite rolled the transaction back.');
        if (/^\s*(alter|drop)\b/i.test(statement.sql)) {
          for (const connection of [writer, reader]) connection.forgetStatements();
        }
        return writer.run(statement);
      },
      async end(how) {
        try {
          if (how === 'commit') writer.exec('commit');
        } finally {
          pass();
          if (writer.inTransaction) writer.exec('rollback');
        }
        if (how === 'commit') await durable.request();
      },
    };
  }

  return {
    dialect: 'sqlite',
    begin,
    async run(statement) {
      if (statement.isRead) {
        const result = await whenFree(() => reader.run(statement));
        // No row is shown to a caller while a power cut could still take it back.
        if (result.rows.length > 0) await durable.settled();
        return result;
      }
      // The lock comes first: libsql leaves a prepared write unfinished if it finds the file busy.
      const session = await begin();
      const rows = await session.run(statement).catch(async (error: unknown) => {
        await session.end('rollback');
        throw error;
      });
      await session.end('commit');
      return rows;
    },
    async close() {
      const pass = await takeTurn();
      await durable.settled();
      await log?.close();
      reader.close();
      writer.close();
      pass();
    },
  };
}

/** The file holds a signing key and buyers' credentials. SQLite gives its log the same mode. */
function createFile(url: string): string {
  const path = url.startsWith('file://') ? fileURLToPath(url) : resolve(url.slice('file:'.length));
  mkdirSync(dirname(path), { recursive: true });
  // Closing a descriptor drops every lock that this process has on the file, so one in use is left.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  return realpathSync(path);
}

/** Waits for another process's lock. SQLite's own busy timeout would stop the event loop. */
async function whenFree<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      const isBusy = String((error as { code?: unknown }).code).startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
    }
    await sleep(Math.random() * BUSY_PAUSE_MS);
  }
}
