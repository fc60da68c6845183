import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../dispatch/error.js';
import { RefusedReply } from '../../dispatch/guard.js';
import { inRange, type Limits } from '../../dispatch/limits.js';
import { RateLimit } from '../../dispatch/rate-limit.js';
import { isRecord } from '../../json.js';
import type { ReplyRow } from '../../store/schema.js';
import type { Store } from '../../store/store.js';
import { digest } from '../protocol/digest.js';
import type { Request } from '../protocol/request.js';
import type { AdcpOptions } from '../api/types.js';

export interface KeyedCall {
  /** Unique to the caller, the account and the key. */
  id: string;
  /** The caller and the account, which share a budget of new keys. */
  scope: string;
  requestHash: string;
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
  const kept: Request = { ...request };
  kept['idempotency_key'] = kept['context'] = kept['governance_context'] = undefined;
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

  constructor(store: Store, settings: IdempotencySettings) {
    this.#store = store;
    this.#settings = settings;
    this.#newWrites = new RateLimit(settings.writesPerSecond, BURST_SECONDS);
    this.#newReads = new RateLimit(settings.readsPerSecond, BURST_SECONDS);
  }

  /** The claim, or the stored reply. Waits a while for a first call that is still running. */
  async claim(call: KeyedCall): Promise<Claim | string> {
    const giveUpAt = Date.now() + Math.min(MAX_WAIT_MS, this.#settings.leaseMs / 2);
    // Looking first means that a retry needs neither SQLite's write lock nor the budget.
    for (let pause = 2; ; pause *= 2) {
      const row = await this.#find(call.id);
      const answer = row ? replayOf(row, call) : await this.#tryInsert(call);
      if (answer !== undefined) return answer;
      if (Date.now() >= giveUpAt) throw inFlight();
      await sleep(Math.min(pause, MAX_PAUSE_MS));
    }
  }

  /** Stores the reply, or the fact that it was refused. Throws if the claim has been lost. */
  async settle(claim: Claim, reply: string | null): Promise<void> {
    const replayUntil = Date.now() + this.#settings.replayTtlSeconds * 1000 + CLOCK_SKEW_MS;
    const { numUpdatedRows } = await this.#store.own
      .updateTable('adcp_replies')
      .set({
        state: reply === null ? 'refused' : 'replied',
        reply,
        replay_until: replayUntil,
        expires_at: replayUntil + (claim.call.isWrite ? REMEMBER_WRITES_MS : 0),
      })
      .where((row) => row.and({ id: claim.call.id, claim: claim.token, state: 'running' }))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw inFlight();
  }

  /** Frees the key, unless its reply has been stored. */
  async release(claim: Claim): Promise<void> {
    await this.#store.own
      .deleteFrom('adcp_replies')
      .where((row) => row.and({ id: claim.call.id, claim: claim.token, state: 'running' }))
      .execute();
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
    const now = Date.now();
    const row = {
      request_hash: call.requestHash,
      state: 'running' as const,
      claim: randomUUID(),
      reply: null,
      replay_until: now + this.#settings.leaseMs,
      expires_at: now + this.#settings.leaseMs,
    };
    const { numInsertedOrUpdatedRows } = await this.#store.own
      .insertInto('adcp_replies')
      .values({ id: call.id, ...row })
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet(row).where('adcp_replies.expires_at', '<', now),
      )
      .executeTakeFirstOrThrow();
    return numInsertedOrUpdatedRows ? { call, token: row.claim } : undefined;
  }

  #find(id: string): Promise<ReplyRow | undefined> {
    return this.#store.own
      .selectFrom('adcp_replies')
      .selectAll()
      .where('id', '=', id)
      .where('expires_at', '>=', Date.now())
      .executeTakeFirst();
  }
}

function replayOf(row: ReplyRow, call: KeyedCall): string | undefined {
  if (row.state !== 'running' && row.replay_until < Date.now()) {
    const message = 'This idempotency_key is past the replay window. Check what its call did.';
    throw new ToolError('IDEMPOTENCY_EXPIRED', message);
  }
  if (row.request_hash !== call.requestHash) {
    const message = 'This idempotency_key was used for a different request. Use a new key.';
    throw new ToolError('IDEMPOTENCY_CONFLICT', message);
  }
  if (row.state === 'refused') throw new RefusedReply();
  return row.reply ?? undefined;
}

function inFlight(): ToolError {
  const message = 'A call with this idempotency_key is still running. Retry with the same key.';
  return new ToolError('IDEMPOTENCY_IN_FLIGHT', message, { retryAfter: 1 });
}
