import { Shares } from '../shares.js';

const LONG_TURN_MS = 50;
const MAX_REST_MS = 500;

/** The queue for a share of a few connections. Callers that wait are served in rotation. */
export class Turns {
  readonly #shares: Shares;
  readonly #isSingle: boolean;
  readonly #maxWaitMs: number | undefined;
  /** In the order in which the callers are served. */
  readonly #waiting = new Map<string, Set<() => void>>();
  readonly #resting = new Set<string>();

  constructor(connections: number, maxWaitMs?: number) {
    this.#shares = new Shares({ all: connections });
    this.#isSingle = connections === 1;
    this.#maxWaitMs = maxWaitMs;
  }

  /** Resolves with the function that ends the turn. */
  async take(caller = ''): Promise<() => void> {
    if (!this.#tryTake(caller)) await this.#wait(caller);
    const start = performance.now();
    return () => {
      this.#shares.add(caller, -1);
      if (this.#isSingle) this.#restAfter(caller, performance.now() - start);
      this.#serveNext();
    };
  }

  /**
   * With one connection there is none to reserve, and rotation would put a long turn before each of
   * another caller's short ones. So a caller that kept another waiting sits out for as long again.
   */
  #restAfter(caller: string, heldMs: number): void {
    if (heldMs < LONG_TURN_MS || caller === '') return;
    if (![...this.#waiting.keys()].some((other) => other !== caller && other !== '')) return;
    this.#resting.add(caller);
    const resume = () => {
      this.#resting.delete(caller);
      this.#serveNext();
    };
    setTimeout(resume, Math.min(heldMs, MAX_REST_MS));
  }

  #tryTake(caller: string): boolean {
    return !this.#resting.has(caller) && this.#shares.take(caller);
  }

  #wait(caller: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const queue = this.#waiting.get(caller) ?? new Set();
      const leave = () => {
        clearTimeout(timer);
        queue.delete(start);
        if (queue.size === 0) this.#waiting.delete(caller);
      };
      const start = () => {
        leave();
        resolve();
      };
      const giveUp = () => {
        leave();
        reject(new Error('No database connection came free in time.'));
      };
      const timer = this.#maxWaitMs && setTimeout(giveUp, this.#maxWaitMs);
      this.#waiting.set(caller, queue.add(start));
    });
  }

  #serveNext(): void {
    for (const [caller, queue] of this.#waiting) {
      if (!this.#tryTake(caller)) continue;
      this.#waiting.delete(caller);
      this.#waiting.set(caller, queue);
      const [start] = queue;
      return start!();
    }
  }
}
