import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimit } from '../dispatch/rate-limit.js';
import type { Caller } from '../dispatch/types.js';
import { MAX_BATCH_SIZE } from '../mcp/endpoint.js';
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
import { Shares } from '../shares.js';
import { enter, type InFlight, SMALL_BYTES } from './in-flight.js';
import { Pace, requestCostMs } from './pace.js';
import type { FrontBackend } from './settings.js';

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
  calls: Shares;
  bytes: Shares;
  /** How many times over its requests are booked. */
  costFactor: number;
}

const ANONYMOUS_PER_SECOND = 50;
const ANONYMOUS_BURST_SECONDS = 4;
/** So that the handshake, which runs no tool, passes under any limit on calls. */
const MIN_REQUESTS_PER_SECOND = 200;
const MAX_WAIT_MS = 2000;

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
      rate: new RateLimit(
        callsPerSecond && Math.max(MIN_REQUESTS_PER_SECOND, 2 * callsPerSecond),
        2,
      ),
      calls: new Shares({ each: maxCallsInFlight, all: maxCallsInFlight * 32 }),
      bytes: new Shares({ each: bodies(4), all: bodies(32) }),
      costFactor: 1,
    };
    this.#anonymous = {
      prefix: 'address ',
      maxBodyBytes: Math.min(maxAnonymousBodyBytes, maxBodyBytes),
      rate: new RateLimit(callsPerSecond && ANONYMOUS_PER_SECOND, ANONYMOUS_BURST_SECONDS),
      calls: new Shares({ each: 32, all: 1024 }),
      bytes: new Shares({ each: bodies(1), all: bodies(8) }),
      costFactor: 4,
    };
  }

  /** Reads a whole body for `authenticate`, on the share of the address that it comes from. */
  async readUnverified(request: Incoming, address: string): Promise<Body | Reply> {
    const allowance = { ...this.#anonymous, maxBodyBytes: this.#callers.maxBodyBytes };
    const inFlight = enter(allowance, address);
    if (!inFlight) return rateLimited(this.#backend);
    return this.#read(request, allowance, inFlight).finally(() => inFlight.leave());
  }

  /** Has the endpoint answer the request, if its client has room for it. */
  async serve(request: Incoming, origin: Origin, endpoint: Endpoint): Promise<Reply> {
    const allowance = origin.caller ? this.#callers : this.#anonymous;
    const id = origin.caller?.id ?? origin.address ?? '';
    const overRate = allowance.rate.takeOrWaitMs(id);
    const inFlight = overRate ? undefined : enter(allowance, id);
    if (!inFlight) return rateLimited(this.#backend, overRate);

    let isSending = false;
    try {
      const parsed = await this.#receive(request, origin, allowance, inFlight, id);
      if (isReply(parsed)) return parsed;
      const { message, hasLongNumbers } = parsed;
      const overBatch =
        Array.isArray(message) && allowance.rate.takeOrWaitMs(id, batchCost(message));
      if (overBatch) return rateLimited(this.#backend, overBatch);

      const { caller, address } = origin;
      const { headers, target, onCancel } = request;
      const sender = { caller, address, headers, target, onCancel, hasLongNumbers };
      const reply = await endpoint(message, sender);
      const bytes = roughSize(reply);
      if (bytes <= SMALL_BYTES) return reply;
      this.#pace.bookReply(allowance.prefix + id, bytes * allowance.costFactor);
      // The call has run, and a 429 would tell the client that it has not.
      if (!inFlight.holdReply(bytes)) return refuse(this.#backend, 'SERVICE_UNAVAILABLE');
      isSending = true;
      request.onSent(() => inFlight.leave());
      return reply;
    } finally {
      if (!isSending) inFlight.leave();
    }
  }

  async #receive(
    request: Incoming,
    origin: Origin,
    allowance: Allowance,
    inFlight: InFlight,
    id: string,
  ): Promise<Parsed | Reply> {
    const { settings } = this.#backend;
    const client = allowance.prefix + id;
    // Also before the upload, which would otherwise be read at full speed only to be refused.
    const backlogMs = this.#pace.waitMs(client);
    if (backlogMs > MAX_WAIT_MS) return rateLimited(this.#backend, backlogMs);
    const source = origin.body ? replaying(origin.body) : request;
    const body = await this.#read(source, allowance, inFlight);
    if (isReply(body)) return body;

    const waitMs = this.#pace.waitMs(client);
    if (waitMs > MAX_WAIT_MS) return rateLimited(this.#backend, waitMs);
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

  async #read(source: Pick<Incoming, 'body'>, allowance: Allowance, inFlight: InFlight) {
    let isFull = false;
    const body = await source.body((bytes) => {
      if (bytes > allowance.maxBodyBytes) return false;
      isFull = !inFlight.holdRequest(bytes);
      return !isFull;
    });
    if (body !== 'too-large') return body;
    return isFull ? rateLimited(this.#backend) : this.#tooLarge(allowance);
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
  return Math.max(0, Math.min(messages.length, MAX_BATCH_SIZE) - 1);
}

function replaying(body: Body): Pick<Incoming, 'body'> {
  return {
    body: async (admit) => (body instanceof Uint8Array && !admit(body.length) ? 'too-large' : body),
  };
}
