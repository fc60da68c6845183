import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { sweep } from '../../store/sweep.js';
import { Courier } from '../../webhooks/courier.js';
import type { SigningKeys } from '../../webhooks/keys.js';
import type { State } from './state.js';

const POLL_MS = 1000;
const SWEEP_MS = 60_000;
/** Lets the transaction that queued a webhook commit, and gathers a burst into one query. */
const WAKE_DELAY_MS = 10;

/** Delivers webhooks and removes expired rows for as long as the server runs. */
export class Background {
  readonly #stopping = new AbortController();
  #finished: Promise<unknown> | undefined;
  #isWoken = false;
  #endPause: (() => void) | undefined;

  start(state: State, keys: () => Promise<SigningKeys>, log: Logger): void {
    const { store, reach } = state;
    const courier = new Courier({ store, reach, log, keys, onFree: () => this.wake() });
    const deliver = this.#repeat(
      'deliver webhooks',
      log,
      () => this.#untilWoken(),
      () => courier.sendDue(Date.now()),
    );
    const clean = this.#repeat(
      'remove expired rows',
      log,
      (round) => this.#pause(round === 0 ? POLL_MS : SWEEP_MS),
      () => sweep(store, Date.now(), this.#stopping.signal),
    );
    this.#finished = Promise.all([deliver.then(() => courier.stop()), clean]);
  }

  wake(): void {
    this.#isWoken = true;
    this.#endPause?.();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.wake();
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

  async #untilWoken(): Promise<void> {
    if (!this.#isWoken) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MS).unref();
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
