const LONG_TURN_MS = 50;
const MAX_REST_MS = 500;

/**
 * Shares out a few connections. Callers that wait are served in rotation, and the last fifth of
 * the connections go only to callers that hold none, so one caller's queue delays nobody else.
 */
export class Turns {
  readonly #reserve: number;
  readonly #maxWaitMs: number | undefined;
  readonly #held = new Map<string, number>();
  /** In the order in which the callers are served. */
  readonly #waiting = new Map<string, Set<() => void>>();
  readonly #isSingle: boolean;
  readonly #resting = new Set<string>();
  #free: number;

  constructor(connections: number, maxWaitMs?: number) {
    this.#free = connections;
    this.#isSingle = connections === 1;
    this.#reserve = Math.ceil(connections / 5);
    this.#maxWaitMs = maxWaitMs;
  }

  /** Resolves with the function that ends the turn. */
  async take(caller = ''): Promise<() => void> {
    if (this.#mayTake(caller)) this.#count(caller, 1);
    else await this.#wait(caller);
    const start = performance.now();
    return () => {
      this.#count(caller, -1);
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

  #mayTake(caller: string): boolean {
    if (this.#resting.has(caller)) return false;
    return this.#free > (this.#held.has(caller) ? this.#reserve : 0);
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
      if (!this.#mayTake(caller)) continue;
      this.#count(caller, 1);
      this.#waiting.delete(caller);
      this.#waiting.set(caller, queue);
      const [start] = queue;
      return start!();
    }
  }

  #count(caller: string, change: number): void {
    const held = (this.#held.get(caller) ?? 0) + change;
    this.#free -= change;
    if (held === 0) this.#held.delete(caller);
    else this.#held.set(caller, held);
  }
}
