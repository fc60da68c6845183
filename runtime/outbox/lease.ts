import { randomUUID } from 'node:crypto';
import { clock } from '../store/clock.js';
import type { OutboxRow } from '../store/schema.js';
import { type Sql, sql } from '../store/sql.js';
import type { Store } from '../store/store.js';

/**
 * Takes those of the entries that are still due and free. An entry that still names a lease was
 * left by a replica that died in mid-call, so that call may yet land.
 */
export async function takeLeases(
  store: Store,
  kind: string,
  keys: readonly string[],
  leaseMs: number,
): Promise<Lease[]> {
  const now = clock.now();
  const skipLocked = store.dialect === 'postgres' ? sql`for update skip locked` : sql``;
  const rows = await store.rows<OutboxRow>(sql`update adcp_outbox
    set lease = ${randomUUID()}, leased_until = ${now + leaseMs}, attempts = attempts + 1,
      unsure_at = case when lease is null then unsure_at else ${now} end
    where kind = ${kind} and key in (select key from adcp_outbox
      where kind = ${kind} and key in ${keys} and ${isReady(now)} ${skipLocked})
    returning *`);
  return rows.map((row) => new Lease(store, row));
}

export function isReady(now: number): Sql {
  return sql`due_at <= ${now} and leased_until <= ${now}`;
}

/** The sole right to make the call for one entry. Each write holds only while the right does. */
export class Lease {
  /** The entry as it was when it was taken. */
  readonly row: OutboxRow;
  readonly #store: Store;
  readonly #isHeld: Sql;

  constructor(store: Store, row: OutboxRow) {
    this.#store = store;
    this.row = row;
    this.#isHeld = sql`kind = ${row.kind} and key = ${row.key} and lease = ${row.lease}`;
  }

  extend(until: number): Promise<boolean> {
    return this.#update(sql`leased_until = ${until}`, sql``);
  }

  /** Ends the lease with these changes, unless a payload newer than `version` has been put. */
  settle(changes: Sql, version = this.row.version): Promise<boolean> {
    return this.#update(
      sql`lease = null, leased_until = 0, ${changes}`,
      sql`and version <= ${version}`,
    );
  }

  /** Deletes the entry, unless a newer payload has been put. */
  async remove(): Promise<boolean> {
    const query = sql`delete from adcp_outbox where ${this.#isHeld} and version = ${this.row.version}`;
    return (await this.#store.change(query)) > 0;
  }

  /** Ends the lease and leaves a newer payload due. */
  release(changes: Sql): Promise<boolean> {
    return this.settle(changes, Number.MAX_SAFE_INTEGER);
  }

  async #update(changes: Sql, condition: Sql): Promise<boolean> {
    const query = sql`update adcp_outbox set ${changes} where ${this.#isHeld} ${condition}`;
    return (await this.#store.change(query)) > 0;
  }
}
