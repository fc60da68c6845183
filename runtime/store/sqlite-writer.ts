import type { Rows, Session, Statement } from './engine.js';
import { type SqliteConnection, whenFree } from './sqlite-connection.js';
import { Turns } from './turns.js';
import { breathe } from '../breathe.js';

/** How long a group takes in more transactions. It holds the event loop for as long. */
const MAX_GROUP_MS = 10;
/** After a transaction has waited for something outside, others are likely to as well. */
const CAUTION_MS = 2000;

/** One SQLite transaction, which holds several of ours as savepoints. */
interface Group {
  startedAt: number;
  /** Those that have finished, and wait to hear that they are on the disk. */
  members: { resolve(): void; reject(error: unknown): void }[];
}

/**
 * Runs transactions one at a time on one connection. SQLite syncs the disk at each commit, so
 * transactions that arrive together share a commit, and none is reported before that has ended.
 */
export class SqliteWriter {
  readonly #connection: SqliteConnection;
  readonly #turns = new Turns(1);
  #group: Group | undefined;
  #isCommitPlanned = false;
  #cautiousUntil = 0;

  constructor(connection: SqliteConnection) {
    this.#connection = connection;
  }

  async begin(caller?: string): Promise<Session> {
    // Finished transactions should not wait in a group with one that may call an ad server.
    const session = await this.#open(caller, performance.now() < this.#cautiousUntil);
    const hasWaited = setImmediate(() => (this.#cautiousUntil = Infinity));
    return {
      run: session.run,
      end: (how) => {
        clearImmediate(hasWaited);
        if (this.#cautiousUntil === Infinity) this.#cautiousUntil = performance.now() + CAUTION_MS;
        return session.end(how);
      },
    };
  }

  async run(statement: Statement, caller?: string): Promise<Rows> {
    const session = await this.#open(caller, false);
    const rows = await session.run(statement).catch(async (error: unknown) => {
      await session.end('rollback').catch(() => {});
      throw error;
    });
    const committed = session.end('commit', statement.mayBeLost);
    if (!statement.mayBeLost) await committed;
    return rows;
  }

  /** Runs `work` with everything committed and no transaction open. */
  async alone(work: () => Promise<void>): Promise<void> {
    const endTurn = await this.#turns.take();
    await this.#commit().then(work).finally(endTurn);
  }

  async #open(caller: string | undefined, avoidsMembers: boolean) {
    const connection = this.#connection;
    const endTurn = await this.#turns.take(caller);
    try {
      const { startedAt = Infinity, members = [] } = this.#group ?? {};
      const isFull = performance.now() - startedAt > MAX_GROUP_MS;
      if (isFull || (avoidsMembers && members.length > 0)) await this.#commit();
      if (!this.#group) {
        await whenFree(() => connection.exec('begin immediate'));
        this.#group = { startedAt: performance.now(), members: [] };
      }
      connection.exec('savepoint member');
    } catch (error) {
      endTurn();
      throw error;
    }
    return {
      run: async (statement: Statement) => {
        this.#assertInTransaction();
        const rows = connection.run(statement);
        return breathe()?.then(() => rows) ?? rows;
      },
      end: (how: 'commit' | 'rollback', isUnheard = false) => {
        const ended = this.#endMember(how, isUnheard);
        endTurn();
        if (isUnheard) ended.catch(() => {});
        return ended;
      },
    };
  }

  async #endMember(how: 'commit' | 'rollback', isUnheard: boolean): Promise<void> {
    const group = this.#group!;
    try {
      this.#assertInTransaction();
      if (how === 'rollback') this.#connection.exec('rollback to member');
      this.#connection.exec('release member');
    } catch (error) {
      this.#abandon(error);
      throw error;
    }
    this.#planCommit();
    if (how === 'rollback' || isUnheard) return;
    await new Promise<void>((resolve, reject) => group.members.push({ resolve, reject }));
  }

  /** After the rest of this turn of the event loop, which may bring more members. */
  #planCommit(): void {
    if (this.#isCommitPlanned) return;
    this.#isCommitPlanned = true;
    setImmediate(() => void this.alone(async () => void (this.#isCommitPlanned = false)));
  }

  /** Never rejects: the members are told. */
  async #commit(): Promise<void> {
    const group = this.#group;
    if (!group) return;
    try {
      await this.#connection.execInBackground('commit');
    } catch (error) {
      return this.#abandon(error);
    }
    this.#group = undefined;
    for (const member of group.members) member.resolve();
  }

  #abandon(error: unknown): void {
    for (const member of this.#group?.members ?? []) member.reject(error);
    this.#group = undefined;
    if (this.#connection.inTransaction) this.#connection.exec('rollback');
  }

  /** Some failures, such as a full disk, end the transaction by themselves. */
  #assertInTransaction(): void {
    if (!this.#connection.inTransaction) throw new Error('SQLite rolled the transaction back.');
  }
}
