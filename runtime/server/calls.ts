import type { Logger } from 'pino';
import type { Call, Dispatcher, Outcome } from '../dispatch/types.js';
import { isRecord } from '../json.js';
import type { Backend, Endpoint } from '../rpc/exchange.js';
import { refuse } from '../rpc/refusals.js';
import type { Metrics } from './metrics.js';

/** Every transport's calls pass through here, to be measured, logged and waited for at shutdown. */
export class Calls {
  /** While `leaving`, the health check fails but calls still run. While `closing`, they do not. */
  phase: 'serving' | 'leaving' | 'closing' = 'serving';
  running = 0;
  readonly metrics: Metrics | undefined;
  readonly #dispatcher: Dispatcher;
  readonly #log: Logger;
  #onIdle: (() => void) | undefined;

  constructor(dispatcher: Dispatcher, log: Logger, metrics: Metrics | undefined) {
    this.#dispatcher = dispatcher;
    this.#log = log;
    this.metrics = metrics;
  }

  readonly call = async (call: Call): Promise<Outcome> => {
    const start = performance.now();
    this.running++;
    const outcome = await this.#dispatcher.call(call);
    if (--this.running === 0) this.#onIdle?.();

    const ms = performance.now() - start;
    const code = outcome.ok ? 'ok' : outcome.code;
    this.metrics?.recordCall(call.tool, code, ms / 1000);
    // Requests and replies can hold secrets, so neither is logged.
    const entry = { tool: call.tool, caller: call.caller?.id, outcome: code, ms: Math.round(ms) };
    if (outcome.ok) this.#log.debug(entry, 'Call answered');
    else this.#log.info(entry, 'Call failed');
    return outcome;
  };

  /** The endpoint, which turns requests away once the server is closing. */
  untilClosing(backend: Backend, endpoint: Endpoint): Endpoint {
    return (message, sender) => {
      // A notification may be the cancellation of a call that the server is waiting for.
      const id = isRecord(message) ? message['id'] : null;
      if (this.phase !== 'closing' || id === undefined) return endpoint(message, sender);
      return refuse(backend, 'SERVICE_UNAVAILABLE', id);
    };
  }

  recordRefusal(status: number, peer: string | undefined): void {
    this.metrics?.recordRefusal(status);
    this.#log.debug({ status, peer }, 'Request refused');
  }

  /** Resolves when no call is running. */
  drain(): Promise<void> {
    this.phase = 'closing';
    if (this.running === 0) return Promise.resolve();
    return new Promise((resolve) => (this.#onIdle = resolve));
  }
}
