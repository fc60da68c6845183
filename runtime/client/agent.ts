import { releaseOf } from '../adcp/protocol/versions.js';
import type { AdcpSpec, ToolDefinition } from '../definition.js';
import { isRecord } from '../json.js';
import type { CalledTool, Connection } from './connection.js';
import { CallError } from './errors.js';
import { Handshake } from './handshake.js';
import { overHttp } from './http.js';
import { inProcess } from './in-process.js';
import type { ClientOptions } from './options.js';
import { throwIfFailure } from './reply.js';
import { checkRequest, prepare, versionPin } from './request.js';
import { type RetryPolicy, withRetries } from './retry.js';

/** The agent at the other end: sends it requests, and repeats them where that is safe. */
export class Agent {
  readonly #connection: Connection;
  readonly #spec: AdcpSpec | undefined;
  readonly #pin: object;
  readonly #policy: RetryPolicy;
  readonly #checksRequests: boolean;

  /** Whether the agent declares that it answers a repeated key with the first reply. */
  readonly #replays = new Handshake(async () => {
    const reply = await this.read('get_adcp_capabilities', {}, undefined);
    const { idempotency } = isRecord(reply['adcp']) ? reply['adcp'] : reply;
    return isRecord(idempotency) && idempotency['supported'] !== false;
  });

  constructor(options: ClientOptions, spec: AdcpSpec | undefined) {
    // In process the client is a test's, which wants to see what the server itself says.
    const isRemote = !('server' in options);
    const { checkRequests = isRemote, retries = isRemote ? 5 : 0, maxRetryMs = 120_000 } = options;
    this.#connection = isRemote
      ? overHttp(options, spec ? releaseOf(spec).name : '3.1')
      : inProcess(options);
    this.#spec = spec;
    this.#pin = versionPin(spec);
    this.#policy = { retries, maxRetryMs };
    this.#checksRequests = checkRequests;
  }

  /** Resolves to the reply, not yet validated. */
  async send(
    tool: ToolDefinition,
    given: unknown,
    signal: AbortSignal | undefined,
  ): Promise<unknown> {
    const request = prepare(tool, given, this.#pin);
    if (this.#checksRequests) checkRequest(tool, request);
    const key =
      isRecord(request) && tool.adcp
        ? (request['idempotency_key'] as string | undefined)
        : undefined;

    const attempt = async () => {
      const reply = await this.#connection.call(tool, request, signal);
      throwIfFailure(tool, reply);
      return reply;
    };
    // Outside AdCP nothing says that a tool only reads.
    const isHarmless = () =>
      tool.adcp?.mutating === false || (key !== undefined && this.#keepsKeys(signal));
    try {
      return await this.#retrying(attempt, isHarmless, signal);
    } catch (error) {
      if (error instanceof CallError) error.idempotencyKey = key;
      throw error;
    }
  }

  /** Calls one of AdCP's own reading tools, which the generated client need not have. */
  async read(name: CalledTool['name'], request: object, signal: AbortSignal | undefined) {
    const attempt = () => this.#connection.call({ name }, { ...request, ...this.#pin }, signal);
    const reply = await this.#retrying(attempt, () => true, signal);
    return isRecord(reply) ? reply : {};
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
      attempt().catch((error: unknown) => {
        throw this.classify(error);
      });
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
