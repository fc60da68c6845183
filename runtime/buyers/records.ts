import { ToolError } from '../dispatch/error.js';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { type Sql, sql } from '../store/sql.js';
import type { Store } from '../store/store.js';
import { isOperator } from './configured.js';
import { Directory, newKey, storedDigest } from './directory.js';
import type { Buyer, Buyers, WaitingSubject } from './types.js';

/** Anyone whom the issuer knows can join the list, so it has an end. */
const MAX_WAITING = 1000;
const NAME = /^[^\s:,\p{C}]{1,100}$/u;

/** The buyers, as rows in the agent's database. */
export class StoredBuyers implements Buyers {
  readonly directory: Directory;
  readonly #store: Store;

  constructor(store: Store, env: DispatchEnvironment['env']) {
    this.#store = store;
    this.directory = new Directory(store, env);
  }

  async list(): Promise<Buyer[]> {
    const { buyers } = await this.directory.read();
    return [...buyers.values()].sort((one, other) => one.id.localeCompare(other.id));
  }

  async find(name: string): Promise<Buyer | undefined> {
    return (await this.directory.read()).buyers.get(name);
  }

  add(name: string): Promise<void> {
    return this.#change(name);
  }

  async addKey(name: string): Promise<string> {
    if (!NAME.test(name) && !(await this.find(name))) {
      refuse("A buyer's name has 1 to 100 characters, with no space, colon or comma.");
    }
    const key = newKey();
    await this.#change(
      name,
      sql`insert into adcp_buyer_keys (digest, buyer_id, created_at)
        values ${[storedDigest(key), name, Date.now()]}`,
    );
    return key;
  }

  revoke(name: string): Promise<void> {
    return this.#changeKnown(
      name,
      sql`update adcp_buyers set is_revoked = 1, was_revoked = 1 where id = ${name}`,
      sql`update adcp_buyer_keys set revoked_at = ${Date.now()}
        where buyer_id = ${name} and revoked_at is null`,
      sql`delete from adcp_buyer_subjects where buyer_id = ${name}`,
    );
  }

  suspend(name: string): Promise<void> {
    return this.#changeKnown(name, sql`update adcp_buyers set is_suspended = 1 where id = ${name}`);
  }

  activate(name: string): Promise<void> {
    return this.#changeKnown(
      name,
      sql`update adcp_buyers set is_revoked = 0 where id = ${name} and is_suspended = 0`,
      sql`update adcp_buyers set is_suspended = 0 where id = ${name}`,
    );
  }

  async allow(name: string, operator: string): Promise<void> {
    const domain = operator.toLowerCase();
    if (!isOperator(domain)) refuse('An operator is a domain, such as agency.example, or *.');
    await this.#change(
      name,
      sql`insert into adcp_buyer_operators values ${[name, domain]} on conflict do nothing`,
    );
  }

  async link(name: string, subject: string): Promise<void> {
    if (!subject) refuse('The subject is empty.');
    const owner = (await this.directory.read()).bySubject.get(subject) ?? name;
    if (owner !== name) refuse(`That subject is the buyer ${owner}. Unlink it first.`);
    await this.#change(
      name,
      sql`insert into adcp_buyer_subjects (subject, buyer_id, created_at)
        values ${[subject, name, Date.now()]}
        on conflict (subject) do update set buyer_id = excluded.buyer_id`,
    );
  }

  unlink(subject: string): Promise<void> {
    const forget = sql`delete from adcp_buyer_subjects where subject = ${subject}`;
    return this.#store.atomically(async () => {
      if ((await this.#store.change(forget)) === 0) refuse('There is no such subject.');
      await this.directory.markChanged();
    });
  }

  async waitingSubjects(): Promise<WaitingSubject[]> {
    type Row = { subject: string; label: string | null; created_at: number };
    const rows = await this.#store.rows<Row>(
      sql`select * from adcp_buyer_subjects where buyer_id is null order by created_at`,
    );
    return rows.map(({ subject, label, created_at }) => ({
      subject,
      ...(label && { label }),
      firstSeenAt: Number(created_at),
    }));
  }

  /** Returns whether the subject was not on the list before, and now is. */
  async addWaiting({ subject, label, firstSeenAt }: WaitingSubject): Promise<boolean> {
    const added = await this.#store.change(sql`
      insert into adcp_buyer_subjects (subject, label, created_at)
      select ${subject}, ${label ?? null}, cast(${firstSeenAt} as bigint)
      where (select count(*) from adcp_buyer_subjects where buyer_id is null) < ${MAX_WAITING}
      on conflict do nothing`);
    return added > 0;
  }

  mayActFor(name: string, operator: string): boolean {
    const operators = this.directory.roster.buyers.get(name)?.operators ?? [];
    return operators.includes('*') || operators.includes(operator.toLowerCase());
  }

  isVouchedFor(name: string): boolean {
    return Boolean(this.directory.roster.buyers.get(name)?.operators.length);
  }

  refresh(): Promise<void> {
    return this.directory.refresh();
  }

  async isSuspended(name: string): Promise<boolean> {
    const query = sql`select id from adcp_buyers where id = ${name} and is_suspended = 1`;
    return (await this.#store.rows(query, name)).length > 0;
  }

  /** For what must not seem to have worked when the name is mistyped. */
  async #changeKnown(name: string, ...changes: Sql[]): Promise<void> {
    if (!(await this.find(name))) {
      throw new ToolError('REFERENCE_NOT_FOUND', `There is no buyer called ${name}.`);
    }
    await this.#change(name, ...changes);
  }

  #change(name: string, ...changes: Sql[]): Promise<void> {
    const store = this.#store;
    return store.atomically(async () => {
      if (!name.trim()) refuse("The buyer's name is empty.");
      // First, so that the lock on its row puts changes in one order.
      await this.directory.markChanged();
      await store.change(sql`insert into adcp_buyers (id) values (${name}) on conflict do nothing`);
      for (const change of changes) await store.change(change);
    });
  }
}

function refuse(message: string): never {
  throw new ToolError('INVALID_REQUEST', message);
}
