import type { Logger } from 'pino';
import type { Call, Dispatcher, Outcome } from '../dispatch/types.js';
import { Metrics } from './metrics.js';

/** Every transport's calls pass through here, to be measured, logged and waited for at shutdown. */
export class Calls {
  isDraining = false;
  readonly #dispatcher: Dispatcher;
  readonly #log: Logger;
  readonly #metrics = new Metrics();
  #running = 0;
  #onIdle: (() => void) | undefined;

  constructor(dispatcher: Dispatcher, log: Logger) {
    this.#dispatcher = dispatcher;
    this.#log = log;
  }

  readonly call = async (call: Call): Promise<Outcome> => {
    const start = performance.now();
    this.#running++;
    const outcome = await this.#dispatcher.call(call);
    if (--this.#running === 0) this.#onIdle?.();

    const ms = performance.now() - start;
    const code = outcome.ok ? 'ok' : outcome.code;
    this.#metrics.record(call.tool, code, ms / 1000);
    // Requests and replies can hold secrets, so neither is logged.
    const entry = { tool: call.tool, caller: call.caller?.id, outcome: code, ms: Math.round(ms) };
    if (outcome.ok) this.#log.debug(entry, 'Call answered');
    else this.#log.info(entry, 'Call failed');
    return outcome;
  };

  recordRefusal(status: number, peer: string | undefined): void {
    this.#metrics.recordRefusal(status);
    this.#log.debug({ status, peer }, 'Request refused');
  }

  metricsText(): string {
    return this.#metrics.text(this.#running);
  }

  /** Resolves when no call is running. */
  drain(): Promise<void> {
    this.isDraining = true;
    if (this.#running === 0) return Promise.resolve();
    return new Promise((resolve) => (this.#onIdle = resolve));
  }
}
