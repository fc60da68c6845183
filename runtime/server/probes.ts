import type { Incoming, Reply } from '../rpc/exchange.js';
import { refuse } from '../rpc/refusals.js';
import { bearerToken, keyDigest } from './auth.js';
import type { Calls } from './calls.js';
import type { Gate } from './gate.js';
import { isLocal } from './hosts.js';
import type { FrontBackend } from './settings.js';

/** `/healthz` and `/metrics`. They pass through none of the limits that buyers wait in. */
export class Probes {
  readonly #backend: FrontBackend;
  readonly #calls: Calls;
  readonly #gate: Gate;
  /** Probes that come together share one check, so that a flood of them costs the database nothing. */
  #checking: Promise<boolean> | undefined;

  constructor(backend: FrontBackend, calls: Calls, gate: Gate) {
    this.#backend = backend;
    this.#calls = calls;
    this.#gate = gate;
  }

  async health(): Promise<Reply> {
    if (this.#calls.phase !== 'serving') return { status: 503, body: '{"status":"draining"}' };
    this.#checking ??= this.#backend.dispatcher
      .isHealthy()
      .finally(() => (this.#checking = undefined));
    return (await this.#checking)
      ? { status: 200, body: '{"status":"ok"}' }
      : { status: 503, body: '{"status":"unavailable"}' };
  }

  async metrics(request: Incoming): Promise<Reply | undefined> {
    const { headers } = request;
    const { metricsKey, hostnames } = this.#backend.settings;
    const { metrics } = this.#calls;
    if (!metrics) return undefined;
    if (metricsKey === undefined) {
      if (!isLocal(request, hostnames)) return undefined;
    } else if (!headers.authorization) {
      return refuse(this.#backend, 'AUTH_MISSING');
    } else if (keyDigest(bearerToken(headers) ?? '') !== keyDigest(metricsKey)) {
      return this.#gate.refuseCredentials(request);
    }
    const body = await metrics.text(this.#calls.running);
    return { status: 200, headers: { 'content-type': metrics.contentType }, body };
  }
}
