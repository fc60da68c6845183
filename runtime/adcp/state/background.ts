import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Services } from '../../dispatch/context.js';
import type { Kind } from '../../outbox/attempt.js';
import { Courier } from '../../outbox/courier.js';
import type { Timing } from '../../outbox/timing.js';
import { clock } from '../../store/clock.js';
import { sweep } from '../../store/sweep.js';
import type { State } from './state.js';

export interface BackgroundParts {
  state: State;
  services: Services;
  kinds: Readonly<Record<string, Kind>>;
  timing: Timing;
  log: Logger;
}

const FIRST_SWEEP_MS = 1000;
const SWEEP_MS = 60_000;
/** Gathers a burst of puts into one query. */
const WAKE_DELAY_MS = 10;

/** Works through the outbox and removes expired rows for as long as the server runs. */
export class Background {
  readonly #stopping = new AbortController();
  #finished: Promise<unknown> | undefined;
  #isWoken = false;
  #endPause: (() => void) | undefined;

  start({ state, services, kinds, timing, log }: BackgroundParts): void {
    const { store, outbox } = state;
    const contextFor = (caller: string, log: Logger) => ({
      ...state.forCaller(caller),
      services,
      log,
    });
    const courier = new Courier({ store, outbox, timing, log, contextFor }, kinds);
    outbox.onDue = () => this.#wake();
    const deliver = this.#repeat(
      'work through the outbox',
      log,
      (round) => this.#untilWoken(round === 0 ? 0 : timing.pollMs),
      () => courier.sendDue(),
    );
    const clean = this.#repeat(
      'remove expired rows',
      log,
      (round) => this.#pause(round === 0 ? FIRST_SWEEP_MS : SWEEP_MS),
      () => sweep(store, clock.now(), this.#stopping.signal),
    );
    this.#finished = Promise.all([deliver.then(() => courier.stop()), clean]);
  }

  #wake(): void {
    this.#isWoken = true;
    this.#endPause?.();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#wake();
    await this.#finished;
  }

  async #repeat(
    job: string,
    log: Logger,
    wait: (round: number) => Promise<void>,
    work: () => Promise<void>,
  ): Promise<void> {
    let isFailing = false;
    for (let round = 0; ; round++) {
      await wait(round);
      if (this.#stopping.signal.aborted) return;
      try {
        await work();
        isFailing = false;
      } catch (err) {
        // One line for each outage, not for each try.
        if (!isFailing) log.error({ err }, `Cannot ${job}; will keep trying`);
        isFailing = true;
      }
    }
  }

  async #untilWoken(pollMs: number): Promise<void> {
    if (!this.#isWoken) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, pollMs).unref();
        this.#endPause = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    await this.#pause(WAKE_DELAY_MS);
    this.#isWoken = false;
  }

  /** Ends early when the server stops, and does not keep the process alive. */
  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#stopping.signal, ref: false }).catch(() => {});
  }
}
