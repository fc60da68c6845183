import { Shares } from '../shares.js';
import { clock } from '../store/clock.js';
import { sql } from '../store/sql.js';
import { Attempt, type CourierParts, type Kind } from './attempt.js';
import { isReady, type Lease, takeLeases } from './lease.js';

interface Lane {
  name: string;
  kind: Kind;
  /** The calls that are running, by caller and by host. */
  callers: Shares;
  hosts: Shares;
  /** Until then, it is not searched past a full caller's or host's entries. */
  restsUntil: number;
}

type Candidate = Record<'key' | 'caller' | 'host', string>;

/** Twice a caller's default share, so that one caller cannot fill a host that others use too. */
const MAX_CALLS_PER_HOST = 32;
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
      callers: new Shares({ each: kind.maxCallsPerCaller ?? 16, all: kind.maxCalls ?? 64 }),
      hosts: new Shares({ each: MAX_CALLS_PER_HOST }),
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
    const { name } = lane;
    const chosen = (await this.#findDue(lane)).filter((candidate) => takeShares(lane, candidate));
    if (chosen.length === 0) return false;
    const unstarted = new Map(chosen.map((candidate) => [candidate.key, candidate]));
    try {
      for (const lease of await takeLeases(store, name, [...unstarted.keys()], timing.leaseMs)) {
        this.#start(lane, lease, unstarted.get(lease.row.key)!);
        unstarted.delete(lease.row.key);
      }
    } finally {
      for (const candidate of unstarted.values()) countCall(lane, candidate, -1);
    }
    return unstarted.size < chosen.length;
  }

  /** A plain read, so that an idle server never takes the write lock. */
  async #findDue(lane: Lane): Promise<Candidate[]> {
    const { free, full: fullCallers } = lane.callers;
    const fullHosts = lane.hosts.full;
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

  #start(lane: Lane, lease: Lease, candidate: Candidate): void {
    const attempt = new Attempt(this.#parts, lane.kind, lease);
    const ended = attempt.run().finally(() => {
      this.#running.delete(attempt);
      countCall(lane, candidate, -1);
      this.#parts.outbox.onDue();
    });
    this.#running.set(attempt, ended);
  }
}

function takeShares(lane: Lane, candidate: Candidate): boolean {
  const hasRoom = lane.callers.hasRoom(candidate.caller) && lane.hosts.hasRoom(candidate.host);
  if (hasRoom) countCall(lane, candidate, 1);
  return hasRoom;
}

function countCall({ callers, hosts }: Lane, { caller, host }: Candidate, change: number): void {
  callers.add(caller, change);
  if (host !== '') hosts.add(host, change);
}
