import { hash, randomBytes, randomUUID } from 'node:crypto';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { sql } from '../store/sql.js';
import type { Store } from '../store/store.js';
import { configuredKeys, configuredOperators, type Pair } from './configured.js';
import type { Buyer } from './types.js';

/** Past this age the copy is read again, while calls go on using it. */
const REFRESH_MS = 1000;
/** Past this age calls wait for the new copy, so that a revocation takes at most 5 s. */
const MAX_AGE_MS = 3000;
const VERSION = 'buyers-version';

export const newKey = () => `adcp_${randomBytes(32).toString('hex')}`;
export const mayBeStoredKey = (token: string) => /^adcp_[\da-f]{64}$/.test(token);
/** A key is 256 random bits, so its digest needs no salt and no stretching. */
export const storedDigest = (key: string) => hash('sha256', key, 'base64');

/** All that is known of the buyers at one moment, from the database and the environment. */
class Roster {
  readonly buyers = new Map<string, Buyer>();
  readonly byKeyDigest = new Map<string, string>();
  readonly bySubject = new Map<string, string>();
  /** The buyers whose keys in `ADCP_API_KEYS` no longer work. */
  readonly onceRevoked = new Set<string>();
  /** The buyers whom neither a signature nor the server's own `authenticate` can name for now. */
  readonly distrusted = new Set<string>();
  /** Revoked keys count, or revoking the last one would let every local call in. */
  hasEverHadKeys = false;

  entryOf(id: string): Buyer {
    const blank = { isSuspended: false, isRevoked: false, keys: 0, operators: [], subjects: [] };
    const buyer = this.buyers.get(id) ?? { id, ...blank };
    this.buyers.set(id, buyer);
    return buyer;
  }
}

type BuyerRow = { id: string } & Record<'is_suspended' | 'is_revoked' | 'was_revoked', 0 | 1>;
type Owned<Row> = Row & { buyer_id: string };

/** Keeps the roster in memory, so that a call costs no query. An idle server asks nothing. */
export class Directory {
  roster = new Roster();
  readonly #store: Store;
  readonly #keys: Pair[];
  readonly #operators: Pair[];
  #version: string | undefined;
  #readAt = -Infinity;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(store: Store, env: DispatchEnvironment['env']) {
    this.#store = store;
    this.#keys = configuredKeys(env);
    this.#operators = configuredOperators(env);
  }

  /** A promise only if the roster is too old to use. */
  catchUp(): Promise<void> | undefined {
    const age = performance.now() - this.#readAt;
    if (age > MAX_AGE_MS) return this.refresh();
    // If this fails, the call that finds the roster too old meets the same error.
    if (age > REFRESH_MS) this.refresh().catch(() => {});
    return undefined;
  }

  /** Those who ask while a reading runs share the one after it, which is sure to be new enough. */
  refresh(): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      const reading = this.#update();
      this.#running = reading.catch(() => {});
      return reading;
    });
    return this.#next;
  }

  /** Tells every replica, this one included, that the records have changed. */
  async markChanged(): Promise<void> {
    await this.#store.change(sql`insert into adcp_values (name, value)
      values ${[VERSION, randomUUID()]} on conflict (name) do update set value = excluded.value`);
    this.#store.afterCommit(() => (this.#readAt = -Infinity));
  }

  async #update(): Promise<void> {
    const startedAt = performance.now();
    const [row] = await this.#store.rows<{ value: string }>(
      sql`select value from adcp_values where name = ${VERSION}`,
      // A share of the connections to itself, so that calls do not wait behind background work.
      VERSION,
    );
    const version = row?.value ?? '';
    if (version !== this.#version) this.roster = await this.read();
    this.#version = version;
    this.#readAt = startedAt;
  }

  async read(): Promise<Roster> {
    const store = this.#store;
    const roster = new Roster();
    for (const row of await store.rows<BuyerRow>(sql`select * from adcp_buyers`)) {
      roster.entryOf(row.id).isSuspended = row.is_suspended === 1;
      if (row.is_revoked) roster.distrusted.add(row.id);
      if (row.was_revoked) roster.onceRevoked.add(row.id);
    }

    const keys = await store.rows<Owned<{ digest: string; revoked_at: number | null }>>(
      sql`select * from adcp_buyer_keys`,
    );
    roster.hasEverHadKeys = keys.length > 0;
    for (const { buyer_id, digest } of keys.filter((key) => key.revoked_at === null)) {
      roster.byKeyDigest.set(digest, buyer_id);
      roster.entryOf(buyer_id).keys++;
    }
    for (const [id] of this.#keys) if (!roster.onceRevoked.has(id)) roster.entryOf(id).keys++;

    const allowed = await store.rows<Owned<{ operator: string }>>(
      sql`select * from adcp_buyer_operators order by operator`,
    );
    const stored = allowed.map(({ buyer_id, operator }): Pair => [buyer_id, operator]);
    for (const [id, operator] of [...this.#operators, ...stored]) {
      const { operators } = roster.entryOf(id);
      if (!operators.includes(operator)) operators.push(operator);
    }

    const linked = await store.rows<Owned<{ subject: string }>>(
      sql`select * from adcp_buyer_subjects where buyer_id is not null order by subject`,
    );
    for (const { buyer_id, subject } of linked) {
      roster.bySubject.set(subject, buyer_id);
      roster.entryOf(buyer_id).subjects.push(subject);
    }
    for (const id of roster.distrusted) {
      const buyer = roster.entryOf(id);
      buyer.isRevoked = buyer.keys === 0 && buyer.subjects.length === 0;
    }
    return roster;
  }
}
