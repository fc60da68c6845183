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
  #free: number;

  constructor(connections: number, maxWaitMs?: number) {
    this.#free = connections;
    this.#reserve = Math.ceil(connections / 5);
    this.#maxWaitMs = maxWaitMs;
  }

  /** Resolves with the function that ends the turn. */
  async take(caller = ''): Promise<() => void> {
    if (this.#mayTake(caller)) this.#count(caller, 1);
    else await this.#wait(caller);
    return () => {
      this.#count(caller, -1);
      this.#serveNext();
    };
  }

  #mayTake(caller: string): boolean {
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
