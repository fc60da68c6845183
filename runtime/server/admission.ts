import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimit } from '../dispatch/rate-limit.js';
import type { Caller } from '../dispatch/types.js';
import { maxBatchSize } from '../mcp/endpoint.js';
import { parseBody, type Parsed, surveyBody, tooLarge } from '../rpc/body.js';
import {
  type Body,
  type Endpoint,
  type Incoming,
  isReply,
  type Reply,
  roughSize,
} from '../rpc/exchange.js';
import { rateLimited, refuse } from '../rpc/refusals.js';
import { maxWaitMs, Pace, replyCostMs, requestCostMs } from './pace.js';
import type { FrontBackend } from './settings.js';
import { type Place, Shares, smallBytes } from './shares.js';

/** Who a request is from: a caller, or else only an address. */
export interface Origin {
  caller?: Caller;
  address?: string;
  /** The body, if authentication has already read it. */
  body?: Body;
  /** The part of authentication that needs the body. Resolves to a refusal, if there is one. */
  verify?(body: Body, message: unknown): Promise<Reply | undefined>;
}

/** The limits of one kind of client: callers, or addresses without credentials. */
interface Allowance {
  /** Keeps a caller's id apart from an address that is spelled the same. */
  prefix: string;
  maxBodyBytes: number;
  rate: RateLimit;
  shares: Shares;
  /** How many times over its requests are booked. */
  costFactor: number;
}

const anonymousPerSecond = 50;
const anonymousBurstSeconds = 4;
/** So that the handshake, which runs no tool, passes under any limit on calls. */
const minRequestsPerSecond = 200;

/** Shares out memory and time, so that no client can take what the others need. */
export class Admission {
  readonly #backend: FrontBackend;
  readonly #callers: Allowance;
  readonly #anonymous: Allowance;
  readonly #pace = new Pace();

  constructor(backend: FrontBackend) {
    const { maxBodyBytes, maxAnonymousBodyBytes, maxCallsInFlight } = backend.settings;
    const { callsPerSecond } = backend.dispatcher;
    const bodies = (count: number) => count * Math.max(maxBodyBytes, 4 * 1024 * 1024);
    this.#backend = backend;
    this.#callers = {
      prefix: 'caller ',
      maxBodyBytes,
      // Tool calls meet the dispatcher's lower limit first, which answers with a tool's error.
      rate: new RateLimit(callsPerSecond && Math.max(minRequestsPerSecond, 2 * callsPerSecond), 2),
      shares: new Shares(
        { calls: maxCallsInFlight, bytes: bodies(4) },
        { calls: maxCallsInFlight * 32, bytes: bodies(32) },
      ),
      costFactor: 1,
    };
    this.#anonymous = {
      prefix: 'address ',
      maxBodyBytes: Math.min(maxAnonymousBodyBytes, maxBodyBytes),
      rate: new RateLimit(callsPerSecond && anonymousPerSecond, anonymousBurstSeconds),
      shares: new Shares({ calls: 32, bytes: bodies(1) }, { calls: 1024, bytes: bodies(8) }),
      costFactor: 4,
    };
  }

  /** Reads a whole body for `authenticate`, on the share of the address that it comes from. */
  async readUnverified(request: Incoming, address: string): Promise<Body | Reply> {
    const allowance = { ...this.#anonymous, maxBodyBytes: this.#callers.maxBodyBytes };
    const place = allowance.shares.enter(address);
    if (!place) return rateLimited(this.#backend, 1);
    return this.#read(request, allowance, place).finally(() => place.leave());
  }

  /** Has the endpoint answer the request, if its client has room for it. */
  async serve(request: Incoming, origin: Origin, endpoint: Endpoint): Promise<Reply> {
    const allowance = origin.caller ? this.#callers : this.#anonymous;
    const id = origin.caller?.id ?? origin.address ?? '';
    const overRate = allowance.rate.waitSeconds(id);
    const place = overRate ? undefined : allowance.shares.enter(id);
    if (!place) return rateLimited(this.#backend, overRate);

    let isSending = false;
    try {
      const parsed = await this.#receive(request, origin, allowance, place, id);
      if (isReply(parsed)) return parsed;
      const { message, hasLongNumbers } = parsed;
      const overBatch =
        Array.isArray(message) && allowance.rate.waitSeconds(id, batchCost(message));
      if (overBatch) return rateLimited(this.#backend, overBatch);

      const { caller, address } = origin;
      const { headers, target, onCancel } = request;
      const sender = { caller, address, headers, target, onCancel, hasLongNumbers };
      const reply = await endpoint(message, sender);
      const bytes = roughSize(reply);
      if (bytes <= smallBytes) return reply;
      // A large reply is what the server is for, so it is booked only while others are waiting.
      if (this.#pace.isShared)
        this.#pace.book(allowance.prefix + id, replyCostMs(bytes) * allowance.costFactor);
      // The call has run, and a 429 would tell the client that it has not.
      if (!place.holdReply(bytes)) return refuse(this.#backend, 'SERVICE_UNAVAILABLE');
      isSending = true;
      request.onSent(() => place.leave());
      return reply;
    } finally {
      if (!isSending) place.leave();
    }
  }

  async #receive(
    request: Incoming,
    origin: Origin,
    allowance: Allowance,
    place: Place,
    id: string,
  ): Promise<Parsed | Reply> {
    const { settings } = this.#backend;
    const client = allowance.prefix + id;
    // Also before the upload, which would otherwise be read at full speed only to be refused.
    const backlogMs = this.#pace.waitMs(client);
    if (backlogMs > maxWaitMs) return rateLimited(this.#backend, backlogMs / 1000);
    const source = origin.body ? replaying(origin.body) : request;
    const body = await this.#read(source, allowance, place);
    if (isReply(body)) return body;

    const waitMs = this.#pace.waitMs(client);
    if (waitMs > maxWaitMs) return rateLimited(this.#backend, waitMs / 1000);
    const surveyed = surveyBody(body, settings);
    if (isReply(surveyed)) return surveyed;
    // A body that the host app has parsed need not have stated its length.
    if (surveyed.text.length > allowance.maxBodyBytes) return this.#tooLarge(allowance);
    const costMs = requestCostMs(surveyed) * allowance.costFactor;
    this.#pace.bookRequest(client, costMs);
    if (waitMs > 0) await sleep(waitMs);
    await this.#pace.takeTurn(client, costMs);
    const parsed = parseBody(surveyed, settings);
    await this.#pace.pause(costMs);
    if (isReply(parsed) || !origin.verify) return parsed;
    return (await origin.verify(body, parsed.message)) ?? parsed;
  }

  async #read(source: Pick<Incoming, 'body'>, allowance: Allowance, place: Place) {
    let isFull = false;
    const body = await source.body((bytes) => {
      if (bytes > allowance.maxBodyBytes) return false;
      isFull = !place.holdRequest(bytes);
      return !isFull;
    });
    if (body !== 'too-large') return body;
    return isFull ? rateLimited(this.#backend, 1) : this.#tooLarge(allowance);
  }

  #tooLarge({ maxBodyBytes }: Allowance): Reply {
    const backend = this.#backend;
    if (maxBodyBytes === backend.settings.maxBodyBytes) return tooLarge(backend.settings);
    const message = `A request of over ${maxBodyBytes} bytes needs credentials.`;
    return refuse(backend, 'AUTH_MISSING', null, message);
  }
}

/** The first message of a batch is already counted, and one that is too long is refused anyway. */
function batchCost(messages: unknown[]): number {
  return Math.max(0, Math.min(messages.length, maxBatchSize) - 1);
}

function replaying(body: Body): Pick<Incoming, 'body'> {
  return {
    body: async (admit) => (body instanceof Uint8Array && !admit(body.length) ? 'too-large' : body),
  };
}
