import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../dispatch/error.js';
import { RefusedReply } from '../../dispatch/guard.js';
import { inRange, type Limits } from '../../dispatch/limits.js';
import { RateLimit } from '../../dispatch/rate-limit.js';
import { isRecord } from '../../json.js';
import { clock } from '../../store/clock.js';
import type { ReplyRow } from '../../store/schema.js';
import { sql } from '../../store/sql.js';
import type { Store } from '../../store/store.js';
import { digest } from '../protocol/digest.js';
import type { Request } from '../protocol/request.js';
import type { AdcpOptions } from '../api/types.js';

export interface KeyedCall {
  /** Unique to the caller, the account and the key. */
  id: string;
  /** The caller and the account, which share a budget of new keys. */
  scope: string;
  caller: string;
  requestHash: string;
  /** A write has one. See `Replies.findRetried`. */
  retryId(this: void): string | null;
  isWrite: boolean;
}

/** The right to run the handler for a key. */
export interface Claim {
  call: KeyedCall;
  token: string;
}

export interface IdempotencySettings {
  replayTtlSeconds: number;
  writesPerSecond: number;
  readsPerSecond: number;
  leaseMs: number;
}

const CLOCK_SKEW_MS = 60_000;
/** How long after its reply expires a write's key is still known, and refused. */
const REMEMBER_WRITES_MS = 7 * 86_400_000;
/** Five times the rate for ten seconds, as AdCP recommends. */
const BURST_SECONDS = 50;
const MAX_WAIT_MS = 5000;
const MAX_PAUSE_MS = 100;

export function idempotencySettings(
  { idempotency = {} }: AdcpOptions,
  limits: Limits,
): IdempotencySettings {
  const { replayTtlSeconds = 86_400, writesPerSecond = 60, readsPerSecond = 300 } = idempotency;
  const rate = (name: string, value: number) =>
    limits.callsPerSecond === 0 ? 0 : inRange(name, value, 0, 1e9);
  return {
    replayTtlSeconds: inRange('replayTtlSeconds', replayTtlSeconds, 3600, 604_800),
    writesPerSecond: rate('writesPerSecond', writesPerSecond),
    readsPerSecond: rate('readsPerSecond', readsPerSecond),
    leaseMs: Math.ceil(limits.handlerTimeoutMs),
  };
}

/** Leaves out exactly the fields that AdCP lets a retry change. */
export function requestHash(tool: string, request: Request): string {
  const { idempotency_key: _key, context: _context, governance_context: _token, ...kept } = request;
  const push = request['push_notification_config'];
  if (isRecord(push) && isRecord(push['authentication'])) {
    const authentication = { ...push['authentication'], credentials: undefined };
    kept['push_notification_config'] = { ...push, authentication };
  }
  return digest(tool, kept);
}

/** The idempotency records. The first call to insert a key runs; the others get its reply. */
export class Replies {
  readonly #store: Store;
  readonly #settings: IdempotencySettings;
  readonly #newWrites: RateLimit;
  readonly #newReads: RateLimit;
  /** The claims of this process. SQLite may not show their rows to readers yet. */
  readonly #running = new Map<string, Claim>();

  constructor(store: Store, settings: IdempotencySettings) {
    this.#store = store;
    this.#settings = settings;
    this.#newWrites = new RateLimit(settings.writesPerSecond, BURST_SECONDS);
    this.#newReads = new RateLimit(settings.readsPerSecond, BURST_SECONDS);
  }

  /** The claim, or the stored reply. Waits a while for a first call that is still running. */
  async claim(call: KeyedCall): Promise<Claim | string> {
    const giveUpAt = clock.now() + Math.min(MAX_WAIT_MS, this.#settings.leaseMs / 2);
    // Looking first means that a retry needs neither SQLite's write lock nor the budget.
    for (let pause = 2; ; pause *= 2) {
      const answer = await this.#tryClaim(call);
      if (answer !== undefined) return answer;
      if (clock.now() >= giveUpAt) throw inFlight();
      await sleep(Math.min(pause, MAX_PAUSE_MS));
    }
  }

  /** Stores the reply, or the fact that it was refused. Throws if the claim has been lost. */
  async settle(claim: Claim, reply: string | null): Promise<void> {
    const replayUntil = clock.now() + this.#settings.replayTtlSeconds * 1000 + CLOCK_SKEW_MS;
    const expiresAt = replayUntil + (claim.call.isWrite ? REMEMBER_WRITES_MS : 0);
    const update = sql`update adcp_replies
      set state = ${reply === null ? 'refused' : 'replied'}, reply = ${reply},
        retry_id = ${claim.call.retryId()}, replay_until = ${replayUntil}, expires_at = ${expiresAt}
      where ${isHeld(claim)}`;
    if ((await this.#store.change(update, claim.call.caller)) === 0) throw inFlight();
  }

  /** Frees the key, unless its reply has been stored. */
  async release(claim: Claim): Promise<void> {
    this.forget(claim);
    await this.#store.change(
      sql`delete from adcp_replies where ${isHeld(claim)}`,
      claim.call.caller,
    );
  }

  /** To be called when the claim's call has ended, in whatever way. */
  forget(claim: Claim): void {
    if (this.#running.get(claim.call.id) === claim) this.#running.delete(claim.call.id);
  }

  /** The reply to this very request, for when its account can no longer be resolved. */
  async findRetried({ retryId, id, requestHash, caller }: KeyedCall): Promise<string | undefined> {
    const query = sql`select reply from adcp_replies
      where (retry_id = ${retryId()} or id = ${id}) and request_hash = ${requestHash}
        and state = 'replied' and replay_until >= ${clock.now()}`;
    return (await this.#store.rows<{ reply: string }>(query, caller))[0]?.reply;
  }

  /** Gives `undefined` while another call holds the key. */
  async #tryClaim(call: KeyedCall): Promise<Claim | string | undefined> {
    const row = await this.#find(call);
    const unseen = this.#running.get(call.id);
    if (unseen && unseen.token !== row?.claim) {
      if (unseen.call.requestHash !== call.requestHash) throw conflict();
      return undefined;
    }
    return row && row.expires_at >= clock.now() ? replayOf(row, call) : this.#tryInsert(call);
  }

  async #tryInsert(call: KeyedCall): Promise<Claim | undefined> {
    const budget = call.isWrite ? this.#newWrites : this.#newReads;
    const overBudget = budget.take(call.scope);
    if (overBudget) throw overBudget;
    const claim = await this.#insert(call);
    if (!claim) budget.giveBack(call.scope);
    return claim;
  }

  /** An expired row counts as absent: its replica died, or its key is long forgotten. */
  async #insert(call: KeyedCall): Promise<Claim | undefined> {
    const now = clock.now();
    const claim = { call, token: randomUUID() };
    const until = now + this.#settings.leaseMs;
    const insert = sql`insert into adcp_replies (id, request_hash, state, claim, replay_until, expires_at)
      values ${[call.id, call.requestHash, 'running', claim.token, until, until]}
      on conflict (id) do update set request_hash = excluded.request_hash, state = 'running',
        claim = excluded.claim, reply = null, retry_id = null,
        replay_until = excluded.replay_until, expires_at = excluded.expires_at
      where adcp_replies.expires_at < ${now}`;
    // A claim that a crash undoes is one whose time is up early.
    const statement = { ...insert.compile(this.#store.dialect), mayBeLost: true };
    if (!(await this.#store.run(statement, call.caller)).numAffectedRows) return undefined;
    this.#running.set(call.id, claim);
    return claim;
  }

  async #find({ id, caller }: KeyedCall): Promise<ReplyRow | undefined> {
    const query = sql`select request_hash, state, claim, reply, replay_until, expires_at
      from adcp_replies where id = ${id}`;
    return (await this.#store.rows<ReplyRow>(query, caller))[0];
  }
}

function isHeld({ call, token }: Claim) {
  return sql`id = ${call.id} and claim = ${token} and state = 'running'`;
}

function replayOf(row: ReplyRow, call: KeyedCall): string | undefined {
  if (row.state !== 'running' && row.replay_until < clock.now()) {
    const message = 'This idempotency_key is past the replay window. Check what its call did.';
    throw new ToolError('IDEMPOTENCY_EXPIRED', message);
  }
  if (row.request_hash !== call.requestHash) throw conflict();
  if (row.state === 'refused') throw new RefusedReply();
  return row.reply ?? undefined;
}

function conflict(): ToolError {
  const message = 'This idempotency_key was used for a different request. Use a new key.';
  return new ToolError('IDEMPOTENCY_CONFLICT', message);
}

function inFlight(): ToolError {
  const message = 'A call with this idempotency_key is still running. Retry with the same key.';
  return new ToolError('IDEMPOTENCY_IN_FLIGHT', message, { retryAfter: 1 });
}
