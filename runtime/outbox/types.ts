import type { Database } from '../store/types.js';

/**
 * The payload of each kind of outbox entry. Declare them once:
 * `declare module 'adcp-codegen/runtime' { interface OutboxPayloads { order: Order } }`.
 */
export interface OutboxPayloads {}

type KindName = Extract<keyof OutboxPayloads, string>;

export interface PutOptions {
  /** Not before this time. Default: now. */
  dueAt?: Date | number;
  /** Whose share of the calls this takes. Default: the handler's caller, if there is one. */
  caller?: string;
  /** The host that will be called, if it differs from entry to entry. Each gets a share. */
  host?: string;
}

export interface OutboxFilter {
  kind?: string;
  key?: string;
}

export interface OutboxEntry {
  kind: string;
  key: string;
  caller: string;
  /** `scheduled`: not due yet. `pending`: due, or failing. `refused`: given up until it is pushed. */
  status: 'scheduled' | 'pending' | 'refused' | 'sent';
  /** Since when the other system has been behind, or when a scheduled entry is due. */
  since: Date;
  attempts: number;
  nextAttemptAt: Date | undefined;
  /** Why the last attempt failed. */
  error: string | undefined;
  /** What `deliver` last returned. */
  state: unknown;
}

/** Each method joins the transaction that it is called in. */
export interface Outbox {
  /** Stores what is to be sent for `key`, in place of anything that has not been sent yet. */
  put<Kind extends KindName>(
    kind: Kind,
    key: string,
    payload: OutboxPayloads[Kind],
    options?: PutOptions,
  ): Promise<void>;
  /** Drops what is waiting for `key`. A call that has started is not stopped. */
  cancel(kind: KindName, key: string): Promise<void>;
  /** An entry in any status. One that was sent is kept only if it has a state. */
  get(kind: string, key: string): Promise<OutboxEntry | undefined>;
  /** What is not in step, oldest first: entries that are due, failing or refused. */
  list(filter?: OutboxFilter & { limit?: number }): Promise<OutboxEntry[]>;
  /** Sends again at once what `list` shows, or with a key any entry. Returns how many. */
  push(filter?: OutboxFilter): Promise<number>;
}

export interface OutboxCall {
  readonly key: string;
  readonly caller: string;
  /** Counts from 1 for each payload. */
  readonly attempt: number;
  /** What an earlier `deliver` for this key returned, such as the other system's ids. */
  readonly state: unknown;
  /** Aborts when time is up, or the server stops. */
  readonly signal: AbortSignal;
}

export interface JobCall extends OutboxCall {
  /** A transaction that also ends the job, so `work` takes effect once across all replicas. */
  readonly commit: <Result>(work: (db: Database) => Promise<Result>) => Promise<Result>;
}

export interface KindSettings {
  /** When `signal` aborts. Default 30,000. */
  timeoutMs?: number;
  /** Calls at a time in each replica. Default 64. */
  maxCalls?: number;
  /** The same for one caller. Default 16. */
  maxCallsPerCaller?: number;
  /** Retries come after 1, 2, 4 … seconds, at most this far apart. Default 60,000. */
  maxRetryMs?: number;
  /** How long to keep trying before the entry counts as refused. Default: for ever. */
  giveUpAfterMs?: number;
  /** How long a refused entry is kept. Default: for ever. */
  keepRefusedMs?: number;
}

/** Brings another system to the newest payload of each key. */
export interface DeliveryOf<Payload, Context> extends KindSettings {
  /** Runs outside any transaction. What it returns is kept as the key's `state`. */
  deliver(payload: Payload, context: Context & OutboxCall): unknown;
  /** Runs in the transaction that marks the entry refused, unless a newer payload is waiting. */
  onRefused?(payload: Payload, reason: string, context: Context & OutboxCall): unknown;
  /**
   * A call that failed may still land later, over a newer one. So the newest payload is sent again
   * this long after each failure. Default: 1, 5 and 15 minutes.
   */
  resendAfterMs?: readonly number[];
}

/** Work that is due at a set time. To repeat, it puts its own key again inside `commit`. */
export interface JobOf<Payload, Context> extends KindSettings {
  run(payload: Payload, context: Context & JobCall): unknown;
}

export type KindOf<Payload, Context> = DeliveryOf<Payload, Context> | JobOf<Payload, Context>;

/** Thrown by `deliver` or `run`: sending this payload again cannot help. */
export class OutboxRefusal extends Error {
  override name = 'OutboxRefusal';
}

/** Thrown to choose the wait, as `Retry-After` does. Any other error is retried too. */
export class OutboxRetry extends Error {
  override name = 'OutboxRetry';
  readonly afterMs: number;

  constructor(message: string, afterMs: number) {
    super(message);
    this.afterMs = afterMs;
  }
}
