import { releaseOf } from '../adcp/protocol/release-name.js';
import { isRecord, memberOf, recordOf } from '../json.js';
import type { CalledTool, Connection } from './connection.js';
import { CallError } from './errors.js';
import { Handshake } from './handshake.js';
import { overHttp } from './http.js';
import { inProcess } from './in-process.js';
import type { ClientOptions, Secrets } from './options.js';
import { readReply, throwIfFailure } from './reply.js';
import { checkRequest, prepare, versionPin } from './request.js';
import { type RetryPolicy, withRetries } from './retry.js';
import type { ClientSpec, ClientTool } from './types.js';

/** The agent at the other end: sends it requests, and repeats them where that is safe. */
export class Agent {
  readonly #connection: Connection;
  readonly #spec: ClientSpec | undefined;
  readonly #pin: object;
  readonly #policy: RetryPolicy;
  readonly #checksRequests: boolean;

  /** Whether the agent declares that it answers a repeated key with the first reply. */
  readonly #replays = new Handshake(async () => {
    const reply = await this.read('get_adcp_capabilities', {}, undefined);
    const { idempotency } = isRecord(reply['adcp']) ? reply['adcp'] : reply;
    return isRecord(idempotency) && idempotency['supported'] !== false;
  });

  constructor(options: ClientOptions, spec: ClientSpec | undefined, secrets: Secrets) {
    // In process the client is a test's, which wants to see what the server itself says.
    const isRemote = !('server' in options);
    const { checkRequests = isRemote, retries = isRemote ? 5 : 0, maxRetryMs = 120_000 } = options;
    const release = spec ? releaseOf(spec).name : '3.1';
    this.#connection = isRemote ? overHttp(options, secrets(options, release)) : inProcess(options);
    this.#spec = spec;
    this.#pin = versionPin(spec);
    this.#policy = { retries, maxRetryMs };
    this.#checksRequests = checkRequests;
  }

  /** `finish` gets the reply, not yet validated. Whatever either throws has the request's key. */
  async send(
    tool: ClientTool,
    given: unknown,
    signal: AbortSignal | undefined,
    finish: (reply: unknown) => unknown,
  ): Promise<unknown> {
    const request = prepare(tool, given, this.#pin);
    if (this.#checksRequests) checkRequest(tool, request);
    const key = tool.adcp && (memberOf(request, 'idempotency_key') as string | undefined);

    const attempt = async () => {
      const reply = await this.#connection.call(tool, request, signal);
      throwIfFailure(tool, reply);
      return reply;
    };
    // Outside AdCP nothing says that a tool only reads.
    const isHarmless = () =>
      tool.adcp?.mutating === false || (key !== undefined && this.#keepsKeys(signal));
    try {
      return await finish(await this.#retrying(attempt, isHarmless, signal));
    } catch (error) {
      throw key === undefined ? error : withKey(error, key, signal);
    }
  }

  readReply(tool: ClientTool, reply: unknown): unknown {
    return readReply(tool, reply, this.#spec);
  }

  /** Calls one of AdCP's own reading tools, which the generated client need not have. */
  async read(name: CalledTool['name'], request: object, signal: AbortSignal | undefined) {
    const attempt = () => this.#connection.call({ name }, { ...request, ...this.#pin }, signal);
    const reply = await this.#retrying(attempt, () => true, signal);
    return recordOf(reply);
  }

  async close(): Promise<void> {
    await this.#connection.close?.();
  }

  /** Fills in the recovery that the spec gives an error's code, where the agent named none. */
  classify<Thrown>(error: Thrown): Thrown {
    if (this.#spec && error instanceof CallError && error.code !== undefined) {
      const { errorCodes } = this.#spec;
      error.recovery ??= Object.hasOwn(errorCodes, error.code)
        ? errorCodes[error.code]
        : 'terminal';
    }
    return error;
  }

  #retrying(
    attempt: () => Promise<unknown>,
    isHarmless: () => boolean | Promise<boolean>,
    signal: AbortSignal | undefined,
  ) {
    const classified = () =>
      attempt().catch((error: Error) => Promise.reject(this.classify(error)));
    return withRetries(classified, isHarmless, this.#policy, signal);
  }

  async #keepsKeys(signal: AbortSignal | undefined): Promise<boolean> {
    try {
      return await this.#replays.get(signal);
    } catch {
      signal?.throwIfAborted();
      return false;
    }
  }
}

/** One signal may abort many calls, so its reason is not marked: a copy is. */
function withKey(error: unknown, idempotencyKey: string, signal: AbortSignal | undefined): unknown {
  if (!(error instanceof Error)) return error;
  const isShared = error === signal?.reason;
  const own = isShared
    ? Object.assign(new Error(error.message, { cause: error }), { name: error.name })
    : error;
  return Object.assign(own, { idempotencyKey });
}
