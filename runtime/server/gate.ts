import { RateLimit } from '../dispatch/rate-limit.js';
import type { SignatureCheck } from '../dispatch/signatures.js';
import type { Caller } from '../dispatch/types.js';
import { isRecord } from '../json.js';
import { type Body, type Incoming, isReply, type Reply } from '../rpc/exchange.js';
import { refusal, rpcCodes, rpcError } from '../rpc/json-rpc.js';
import { rateLimited, refuse } from '../rpc/refusals.js';
import { SignatureError } from '../signing/profile.js';
import { clientAddress } from './address.js';
import type { Admission, Origin } from './admission.js';
import { type Authentication, bearerToken, howToAuthenticate, localCaller } from './auth.js';
import { isLocal } from './hosts.js';
import { InsufficientScope } from './resource.js';
import { type FrontBackend, publicUrlOf } from './settings.js';

const FAILURES_PER_SECOND = 1;
const FAILURE_BURST_SECONDS = 30;
/** A signature can fail in many innocent ways, and conformance runs try them all at once. */
const SIGNATURE_FAILURE_WEIGHT = 0.2;

/** Finds out who a request is from, before its body is read. */
export class Gate {
  readonly #backend: FrontBackend;
  readonly #admission: Admission;
  readonly #authentication: Authentication;
  readonly #failures: RateLimit;
  /** A server whose tools all need credentials has nothing to show without them. */
  readonly #admitsAnonymous: boolean;
  #hasWarnedOfProxy = false;

  constructor(backend: FrontBackend, admission: Admission, authentication: Authentication) {
    const { dispatcher } = backend;
    this.#backend = backend;
    this.#admission = admission;
    this.#authentication = authentication;
    this.#failures = new RateLimit(
      dispatcher.callsPerSecond && FAILURES_PER_SECOND,
      FAILURE_BURST_SECONDS,
    );
    this.#admitsAnonymous = dispatcher.tools.some(
      ({ name }) => dispatcher.access(name) === 'anonymous',
    );
  }

  async identify(request: Incoming): Promise<Origin | Reply> {
    const { settings, dispatcher } = this.#backend;
    const authentication = this.#authentication;
    const needsRecords = request.headers.authorization !== undefined || !authentication.isOn;
    const reading = needsRecords && authentication.directory?.catchUp();
    // The handshake needs no database. If it is down, the dispatcher refuses the calls of buyers.
    if (reading) await reading.catch(() => {});
    const whyLocal = authentication.isOn
      ? settings.loopbackOnly
      : `There is no authentication. ${howToAuthenticate}`;
    if (whyLocal && !isLocal(request, settings.hostnames)) {
      return refusal(403, `Only local calls run. ${whyLocal}`);
    }
    if (!authentication.isOn) return { caller: localCaller };

    let origin: Origin | Reply = authentication.takesTokens
      ? await this.#checkCredentials(request)
      : {};
    if (dispatcher.signatures && !isReply(origin)) {
      origin = await this.#checkSignature(request, origin, dispatcher.signatures);
    }
    if (isReply(origin)) return origin;
    if (origin.caller) {
      if (!needsRecords) await authentication.directory?.catchUp()?.catch(() => {});
      if (authentication.isRevoked(origin.caller)) return this.refuseCredentials(request);
      const agentUrl = dispatcher.signatures?.agentUrlOf(origin.caller.id);
      return agentUrl ? { ...origin, caller: { agentUrl, ...origin.caller } } : origin;
    }
    if (!this.#admitsAnonymous) return refuse(this.#backend, 'AUTH_MISSING');
    return { ...origin, address: this.#addressOf(request) };
  }

  refuseCredentials(request: Incoming): Reply {
    return this.#countFailure(request, 'AUTH_INVALID', 1) ?? refuse(this.#backend, 'AUTH_INVALID');
  }

  async #checkCredentials(request: Incoming): Promise<Origin | Reply> {
    const { method, headers } = request;
    let reading: Promise<Body | Reply> | undefined;
    const body = async () => {
      reading ??= this.#admission.readUnverified(request, this.#addressOf(request));
      return bytesOf(await reading);
    };
    const url = this.#urlOf(request);

    let caller: unknown;
    try {
      const token = bearerToken(headers);
      caller = await this.#authentication.check({ token, headers, method, url, body });
    } catch (error) {
      if (error instanceof InsufficientScope) {
        const challenge = 'Bearer realm="agent", error="insufficient_scope"';
        return { ...refusal(403, error.message), headers: { 'www-authenticate': challenge } };
      }
      if (!isReply(await reading)) throw error;
    }
    const read = reading && (await reading);
    if (isReply(read)) return read;
    if (isCaller(caller)) return { caller, body: read };
    if (caller) throw new TypeError('`authenticate` must return { id: string } or undefined.');
    if (headers.authorization === undefined) return { body: read };
    if (!this.#backend.dispatcher.signatures) return this.refuseCredentials(request);
    // A call that needs a signature is told so first, and only the body says whether it does.
    return { body: read, verify: async () => this.refuseCredentials(request) };
  }

  async #checkSignature(
    request: Incoming,
    origin: Origin,
    signatures: SignatureCheck,
  ): Promise<Origin | Reply> {
    const { method, headers } = request;
    try {
      const signed = await signatures.begin(
        { method, url: this.#urlOf(request), headers },
        origin.caller,
      );
      const verify: Origin['verify'] = (body, message) =>
        signed
          .finish(() => bytesOf(body), message)
          .then(
            () => origin.verify?.(body, message),
            (error: unknown) => this.#refuseSignature(request, error, message),
          );
      return { ...origin, caller: signed.caller, verify };
    } catch (error) {
      return this.#refuseSignature(request, error);
    }
  }

  #refuseSignature(request: Incoming, error: unknown, message?: unknown): Reply {
    if (!(error instanceof SignatureError)) throw error;
    const id = isRecord(message) ? message['id'] : null;
    return (
      this.#countFailure(request, error.code, SIGNATURE_FAILURE_WEIGHT) ?? {
        ...rpcError(401, id, { code: rpcCodes.serverError, message: error.code }),
        headers: { 'www-authenticate': error.challenge },
      }
    );
  }

  /**
   * Logs a failure, or refuses an address that has had too many. Right credentials always pass, or
   * anyone who shares a buyer's address could lock it out.
   */
  #countFailure(request: Incoming, reason: string, weight: number): Reply | undefined {
    const address = this.#addressOf(request);
    const waitMs = this.#failures.takeOrWaitMs(address, weight);
    if (waitMs) return rateLimited(this.#backend, waitMs);
    this.#backend.log.warn({ address, path: request.path, reason }, 'Authentication failed');
    return undefined;
  }

  #urlOf(request: Incoming): string {
    return publicUrlOf(request, this.#backend.settings) + request.target;
  }

  #addressOf(request: Incoming): string {
    const { settings, log } = this.#backend;
    const isProxied = request.headers['x-forwarded-for'] !== undefined;
    if (isProxied && settings.trustedProxies.length === 0 && !this.#hasWarnedOfProxy) {
      this.#hasWarnedOfProxy = true;
      const message =
        'Behind a proxy, callers without a key share one limit until ADCP_TRUSTED_PROXIES is set';
      log.warn({ peer: request.peer }, message);
    }
    return clientAddress(request, settings.trustedProxies);
  }
}

function isCaller(value: unknown): value is Caller {
  return isRecord(value) && typeof value['id'] === 'string' && value['id'] !== '';
}

function bytesOf(body: Body | Reply): Uint8Array {
  if (body instanceof Uint8Array) return body;
  if (isReply(body)) throw new Error('The body was refused.');
  throw new Error("The request's bytes are needed, so mount the server before any body parser.");
}
