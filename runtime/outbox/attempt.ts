import type { Logger } from 'pino';
import { clock } from '../store/clock.js';
import { sql } from '../store/sql.js';
import type { Store, TransactionOptions, Work } from '../store/store.js';
import type { Lease } from './lease.js';
import { stateOf, type StoredOutbox } from './outbox.js';
import type { Timing } from './timing.js';
import { type JobCall, type KindOf, OutboxRefusal, OutboxRetry } from './types.js';

export type Kind = KindOf<unknown, object>;

export interface CourierParts {
  store: Store;
  outbox: StoredOutbox;
  timing: Timing;
  log: Logger;
  /** What a kind's functions get beside the call's own members. */
  contextFor(caller: string, log: Logger): object;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_MAX_RETRY_MS = 60_000;
const DEFAULT_RESEND_AFTER_MS = [60_000, 300_000, 900_000];
const MAX_ERROR_LENGTH = 500;
const STOP_GRACE_MS = 1000;

/** Undoes a transaction whose entry has changed hands, or has a newer payload. */
class Overtaken extends Error {}

/** One call for one entry, and the record of how it went. */
export class Attempt {
  readonly #parts: CourierParts;
  readonly #kind: Kind;
  readonly #lease: Lease;
  readonly #log: Logger;
  readonly #payload: unknown;
  readonly #context: JobCall;
  readonly #controller = new AbortController();
  readonly #startedAt = clock.now();
  readonly #timers: NodeJS.Timeout[] = [];
  /** Rejects when a function that ignores its signal is no longer waited for. */
  readonly #abandoned: Promise<never>;
  #abandon!: (reason: unknown) => void;
  #isCommitted = false;

  constructor(parts: CourierParts, kind: Kind, lease: Lease) {
    const { row } = lease;
    this.#parts = parts;
    this.#kind = kind;
    this.#lease = lease;
    this.#log = parts.log.child({ outbox: row.kind, key: row.key, caller: row.caller });
    this.#payload = JSON.parse(row.payload);
    this.#abandoned = new Promise((_resolve, reject) => (this.#abandon = reject));
    this.#context = {
      ...parts.contextFor(row.caller, this.#log),
      key: row.key,
      caller: row.caller,
      attempt: row.attempts,
      state: stateOf(row),
      signal: this.#controller.signal,
      commit: (work) => this.#commit(work),
    };
  }

  async run(): Promise<void> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.#kind;
    this.#timers.push(
      setTimeout(() => this.#abort('The call took too long.', timeoutMs), timeoutMs),
    );
    this.#keepLease();
    try {
      await Promise.race([this.#call(), this.#abandoned]).then(
        (state) => this.#succeeded(state),
        (error: unknown) => this.#failed(error),
      );
    } catch (err) {
      this.#log.error({ err }, 'Cannot update the outbox; the entry will be sent again');
    } finally {
      for (const timer of this.#timers) clearTimeout(timer);
    }
  }

  stop(): void {
    this.#abort('The server stopped.', STOP_GRACE_MS);
  }

  /** Waits a while longer for the function, since the next call for the key must not overlap. */
  #abort(why: string, graceMs: number): void {
    const reason = new Error(why);
    this.#controller.abort(reason);
    this.#timers.push(setTimeout(() => this.#abandon(reason), graceMs));
  }

  /** If the lease cannot be renewed, the call is aborted before another replica may take it. */
  #keepLease(): void {
    const { leaseMs } = this.#parts.timing;
    let heldUntil = this.#lease.row.leased_until;
    const renew = () => {
      if (clock.now() > heldUntil - leaseMs / 5) return this.#abort('The lease ran out.', 0);
      const until = clock.now() + leaseMs;
      this.#lease.extend(until).then(
        (isHeld) => (heldUntil = isHeld ? until : 0),
        () => {},
      );
    };
    this.#timers.push(setInterval(renew, leaseMs / 6));
  }

  get #transactionOptions(): TransactionOptions {
    return { caller: this.#lease.row.caller, abandoned: this.#abandoned };
  }

  /** Gives the state to keep, as JSON. */
  async #call(): Promise<string | null> {
    const kind = this.#kind;
    if ('run' in kind) {
      await kind.run(this.#payload, this.#context);
      return null;
    }
    const state = await kind.deliver(this.#payload, this.#context);
    return state === undefined || state === null ? this.#lease.row.state : JSON.stringify(state);
  }

  async #commit<Result>(work: Work<Result>): Promise<Result> {
    const result = await this.#parts.store.transaction(async (db) => {
      const result = await work(db);
      // Last, as in handlers, so that both take their row locks in the same order.
      const isEnded =
        (await this.#lease.remove()) || (await this.#lease.release(sql`error = null`));
      if (!isEnded) throw new Overtaken('The job has ended, or another replica has taken it.');
      return result;
    }, this.#transactionOptions);
    this.#isCommitted = true;
    return result;
  }

  async #succeeded(state: string | null): Promise<void> {
    if (this.#isCommitted) return;
    const lease = this.#lease;
    const resendAt = this.#nextResend();
    const result = sql`state = ${state}, error = null`;
    const isSettled =
      resendAt === null && state === null
        ? await lease.remove()
        : await lease.settle(sql`${result}, status = 'sent', attempts = 0, due_at = ${resendAt}`);
    if (!isSettled) await lease.release(result);
  }

  #nextResend(): number | null {
    const kind = this.#kind;
    const unsureAt = this.#lease.row.unsure_at;
    if (unsureAt === null || 'run' in kind) return null;
    const times = (kind.resendAfterMs ?? DEFAULT_RESEND_AFTER_MS)
      .map((waitMs) => unsureAt + this.#parts.timing.scaled(waitMs))
      .filter((time) => time > this.#startedAt);
    return times.length > 0 ? Math.min(...times) : null;
  }

  async #failed(error: unknown): Promise<void> {
    if (this.#isCommitted) return this.#log.error({ err: error }, 'A job failed after its commit');
    const { maxRetryMs = DEFAULT_MAX_RETRY_MS, giveUpAfterMs = Infinity } = this.#kind;
    const { attempts, since, status } = this.#lease.row;
    const askedMs = error instanceof OutboxRetry ? error.afterMs || 0 : 0;
    const retryAt = clock.now() + this.#parts.timing.retryMs(attempts, maxRetryMs, askedMs);
    const isTooLate = status === 'pending' && retryAt > since + giveUpAfterMs;
    if (!(error instanceof OutboxRefusal) && !isTooLate)
      return this.#retry(reasonOf(error), retryAt);
    try {
      await this.#refuse(reasonOf(error));
    } catch (fault) {
      if (fault instanceof Overtaken) await this.#lease.release(sql`error = ${reasonOf(error)}`);
      else await this.#retry(`onRefused failed: ${reasonOf(fault)}`, retryAt);
    }
  }

  async #retry(reason: string, retryAt: number): Promise<void> {
    const { attempts, status, since } = this.#lease.row;
    this.#log.warn({ attempts, reason }, 'An outbox entry failed and will be retried');
    const now = clock.now();
    const result = sql`error = ${reason}, unsure_at = ${now}`;
    const behind = sql`status = 'pending', since = ${status === 'pending' ? since : now}`;
    const isSettled = await this.#lease.settle(sql`${result}, ${behind}, due_at = ${retryAt}`);
    if (!isSettled) await this.#lease.release(result);
  }

  async #refuse(reason: string): Promise<void> {
    const { store, outbox } = this.#parts;
    const kind = this.#kind;
    const lease = this.#lease;
    const { row } = lease;
    const expiresAt = kind.keepRefusedMs === undefined ? null : clock.now() + kind.keepRefusedMs;
    await store.atomically(async () => {
      const puts = outbox.watchPuts();
      if ('deliver' in kind) await kind.onRefused?.(this.#payload, reason, this.#context);
      // The hook may itself put a new payload for this key. Anyone else's undoes the hook.
      const ownPuts = puts.filter((name) => name === `${row.kind}/${row.key}`).length;
      const refused = sql`, status = 'refused', due_at = null, expires_at = ${expiresAt}`;
      const changes = sql`error = ${reason} ${ownPuts > 0 ? sql`` : refused}`;
      if (!(await lease.settle(changes, row.version + ownPuts))) throw new Overtaken();
    }, this.#transactionOptions);
    this.#log.error({ attempts: row.attempts, reason }, 'An outbox entry was given up');
  }
}

/** `fetch` and `node:http` keep what went wrong in a cause or a code. */
export function reasonOf(error: unknown): string {
  const describe = (fault: unknown) =>
    fault instanceof Error ? fault.message || (fault as NodeJS.ErrnoException).code : String(fault);
  const cause = error instanceof Error && error.cause ? ` (${describe(error.cause)})` : '';
  return `${describe(error)}${cause}`.slice(0, MAX_ERROR_LENGTH).replaceAll('\0', '');
}
