import { clock } from '../store/clock.js';
import { sql } from '../store/sql.js';
import { Attempt, type CourierParts, type Kind } from './attempt.js';
import { isReady, type Lease, takeLeases } from './lease.js';
import { type Shareholder, Shares } from './shares.js';

interface Lane {
  name: string;
  kind: Kind;
  shares: Shares;
  /** Until then, it is not searched past a full caller's or host's entries. */
  restsUntil: number;
}

type Candidate = Shareholder & { key: string };

/** A search past a long backlog is slow, so it gets at most a twentieth of the time. */
const SLOW_SEARCH = { ms: 2, rest: 20 };

/** Works through the outbox. Any number of replicas may run one. */
export class Courier {
  readonly #parts: CourierParts;
  readonly #lanes: Lane[];
  readonly #running = new Map<Attempt, Promise<void>>();

  /** Entries of other kinds are left for a replica that knows them. */
  constructor(parts: CourierParts, kinds: Readonly<Record<string, Kind>>) {
    this.#parts = parts;
    this.#lanes = Object.entries(kinds).map(([name, kind]) => ({
      name,
      kind,
      shares: new Shares(kind),
      restsUntil: 0,
    }));
  }

  /** Starts the calls that are due, and does not wait for them. */
  async sendDue(): Promise<void> {
    for (const lane of await this.#dueLanes()) {
      // A second look passes over the callers and hosts that the first one filled.
      if (await this.#startSome(lane)) this.#parts.outbox.onDue();
    }
  }

  /** Cuts short what is on its way. Those entries stay in the outbox for the next start. */
  async stop(): Promise<void> {
    for (const attempt of this.#running.keys()) attempt.stop();
    await Promise.all(this.#running.values());
  }

  /** One query for all kinds, since most have nothing due. */
  async #dueLanes(): Promise<Lane[]> {
    const names = this.#lanes.map(({ name }) => sql`(${name})`).reduce((a, b) => sql`${a}, ${b}`);
    const due = await this.#parts.store.rows<{ name: string }>(sql`select column1 as name
      from (values ${names}) as kinds
      where exists (select 1 from adcp_outbox where kind = column1 and ${isReady(clock.now())})`);
    return this.#lanes.filter((lane) => due.some(({ name }) => name === lane.name));
  }

  /** Says whether it started any. */
  async #startSome(lane: Lane): Promise<boolean> {
    const { store, timing } = this.#parts;
    const { name, shares } = lane;
    const chosen = (await this.#findDue(lane)).filter((candidate) => shares.take(candidate));
    if (chosen.length === 0) return false;
    const unstarted = new Map(chosen.map((candidate) => [candidate.key, candidate]));
    try {
      for (const lease of await takeLeases(store, name, [...unstarted.keys()], timing.leaseMs)) {
        this.#start(lane, lease, unstarted.get(lease.row.key)!);
        unstarted.delete(lease.row.key);
      }
    } finally {
      for (const candidate of unstarted.values()) shares.giveBack(candidate);
    }
    return unstarted.size < chosen.length;
  }

  /** A plain read, so that an idle server never takes the write lock. */
  async #findDue(lane: Lane): Promise<Candidate[]> {
    const { free, fullCallers, fullHosts } = lane.shares;
    const passesOver = fullCallers.length + fullHosts.length > 0;
    const started = performance.now();
    if (free === 0 || (passesOver && started < lane.restsUntil)) return [];
    const due = await this.#parts.store
      .rows<Candidate>(sql`select key, caller, host from adcp_outbox
      where kind = ${lane.name} and ${isReady(clock.now())}
      ${fullCallers.length > 0 ? sql`and caller not in ${fullCallers}` : sql``}
      ${fullHosts.length > 0 ? sql`and host not in ${fullHosts}` : sql``}
      order by due_at limit ${free}`);
    const ms = performance.now() - started;
    if (passesOver && ms > SLOW_SEARCH.ms)
      lane.restsUntil = started + Math.min(1000, ms * SLOW_SEARCH.rest);
    return due;
  }

  #start({ kind, shares }: Lane, lease: Lease, holder: Shareholder): void {
    const attempt = new Attempt(this.#parts, kind, lease);
    const ended = attempt.run().finally(() => {
      this.#running.delete(attempt);
      shares.giveBack(holder);
      this.#parts.outbox.onDue();
    });
    this.#running.set(attempt, ended);
  }
}
