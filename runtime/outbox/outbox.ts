import { clock } from '../store/clock.js';
import type { OutboxRow } from '../store/schema.js';
import { type Sql, sql } from '../store/sql.js';
import type { Store } from '../store/store.js';
import type { Outbox, OutboxEntry, OutboxFilter, PutOptions } from './types.js';

const DEFAULT_LIST_LIMIT = 100;
/** Longer than any call, since the row holds the lease that keeps calls from overlapping. */
const KEEP_CANCELED_MS = 86_400_000;
const ENTRY_COLUMNS = sql`kind, key, caller, status, since, attempts, due_at, error, state`;

export interface Backlog {
  kind: string;
  status: 'pending' | 'refused';
  count: number;
  since: number;
}

/** The outbox as handlers and operators use it. `Courier` is its other end. */
export class StoredOutbox implements Outbox {
  readonly #store: Store;
  readonly #kinds: ReadonlySet<string> | undefined;
  readonly #putsByTransaction = new WeakMap<object, string[]>();
  /** Called once something has been committed for the courier. */
  onDue = (): void => {};

  /** `kinds` is unknown in a process that is not the server. */
  constructor(store: Store, kinds?: ReadonlySet<string>) {
    this.#store = store;
    this.#kinds = kinds;
  }

  async put(kind: string, key: string, payload: unknown, options: PutOptions = {}): Promise<void> {
    if (this.#kinds?.has(kind) === false) {
      throw new Error(`The outbox option has no kind "${kind}", so nothing would send it.`);
    }
    const { caller = '', host = '' } = options;
    const dueAt = Math.ceil(Number(options.dueAt ?? clock.now()));
    if (!Number.isSafeInteger(dueAt)) throw new RangeError('dueAt is not a valid time.');
    const since =
      options.dueAt === undefined
        ? sql`case when old.status = 'pending' and old.since < excluded.since
            then old.since else excluded.since end`
        : sql`excluded.since`;
    await this.#store.change(sql`insert into adcp_outbox as old
      (kind, key, caller, host, payload, since, due_at)
      values ${[kind, key, caller, host, JSON.stringify(payload ?? null), dueAt, dueAt]}
      on conflict (kind, key) do update set payload = excluded.payload, host = excluded.host,
        caller = coalesce(nullif(excluded.caller, ''), old.caller), version = old.version + 1,
        status = 'pending', since = ${since}, due_at = excluded.due_at, attempts = 0,
        expires_at = null`);
    this.#putsByTransaction.get(this.#store.currentTransaction ?? this)?.push(`${kind}/${key}`);
    // The courier's polling finds what is due later.
    if (dueAt <= clock.now()) this.#store.afterCommit(this.onDue);
  }

  /** From now on, lists the `kind/key` of each put in the current transaction. */
  watchPuts(): readonly string[] {
    const puts: string[] = [];
    this.#putsByTransaction.set(this.#store.currentTransaction!, puts);
    return puts;
  }

  async cancel(kind: string, key: string): Promise<void> {
    await this.#store.change(sql`update adcp_outbox
      set status = 'sent', due_at = null, version = version + 1,
        expires_at = case when state is null then cast(${clock.now() + KEEP_CANCELED_MS} as bigint) end
      where kind = ${kind} and key = ${key}`);
  }

  async get(kind: string, key: string): Promise<OutboxEntry | undefined> {
    const [row] = await this.#store.rows<OutboxRow>(
      sql`select ${ENTRY_COLUMNS} from adcp_outbox where kind = ${kind} and key = ${key}`,
    );
    return row && toEntry(row);
  }

  async list(filter: OutboxFilter & { limit?: number } = {}): Promise<OutboxEntry[]> {
    const rows = await this.#store.rows<OutboxRow>(sql`select ${ENTRY_COLUMNS} from adcp_outbox
      where ${isBehind()} ${matching(filter)}
      order by since limit ${filter.limit ?? DEFAULT_LIST_LIMIT}`);
    return rows.map(toEntry);
  }

  async push(filter: OutboxFilter = {}): Promise<number> {
    const now = clock.now();
    const count = await this.#store.change(sql`update adcp_outbox
      set status = 'pending', due_at = ${now}, attempts = 0, version = version + 1, expires_at = null,
        since = case when status = 'pending' and since < ${now} then since else ${now} end
      where ${filter.key === undefined ? isBehind() : sql`true`} ${matching(filter)}`);
    this.#store.afterCommit(this.onDue);
    return count;
  }

  backlog(): Promise<Backlog[]> {
    return this.#store.rows(sql`select kind, status, count(*) as count, min(since) as since
      from adcp_outbox where ${isBehind()} group by kind, status`);
  }
}

/** Work that a caller's handler puts counts against that caller's share. */
export function outboxFor(outbox: Outbox, caller: string): Outbox {
  return {
    put: (kind, key, payload, options) => outbox.put(kind, key, payload, { caller, ...options }),
    cancel: (kind, key) => outbox.cancel(kind, key),
    get: (kind, key) => outbox.get(kind, key),
    list: (filter) => outbox.list(filter),
    push: (filter) => outbox.push(filter),
  };
}

function isBehind(): Sql {
  return sql`status <> 'sent' and since <= ${clock.now()}`;
}

function matching({ kind, key }: OutboxFilter): Sql {
  const byKind = kind === undefined ? sql`` : sql`and kind = ${kind}`;
  return key === undefined ? byKind : sql`${byKind} and key = ${key}`;
}

export function stateOf({ state }: OutboxRow): unknown {
  return state === null ? undefined : JSON.parse(state);
}

function toEntry(row: OutboxRow): OutboxEntry {
  return {
    kind: row.kind,
    key: row.key,
    caller: row.caller,
    status: row.status === 'pending' && row.since > clock.now() ? 'scheduled' : row.status,
    since: new Date(row.since),
    attempts: row.attempts,
    nextAttemptAt: row.due_at === null ? undefined : new Date(row.due_at),
    error: row.error ?? undefined,
    state: stateOf(row),
  };
}
