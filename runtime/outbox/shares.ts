import type { KindSettings } from './types.js';

export interface Shareholder {
  caller: string;
  host: string;
}

/** Twice a caller's default share, so that one caller cannot fill a host that others use too. */
const MAX_CALLS_PER_HOST = 32;

/** Counts one kind's running calls, and decides who may start another. */
export class Shares {
  readonly #maxCallsPerCaller: number;
  readonly #byCaller = new Map<string, number>();
  readonly #byHost = new Map<string, number>();
  #free: number;

  constructor({ maxCalls = 64, maxCallsPerCaller = 16 }: KindSettings) {
    this.#free = maxCalls;
    this.#maxCallsPerCaller = maxCallsPerCaller;
  }

  get free(): number {
    return this.#free;
  }

  get fullCallers(): string[] {
    return [...this.#byCaller.keys()].filter((caller) => this.#isCallerFull(caller));
  }

  get fullHosts(): string[] {
    return [...this.#byHost.keys()].filter((host) => this.#isHostFull(host));
  }

  take(holder: Shareholder): boolean {
    if (this.#isCallerFull(holder.caller) || this.#isHostFull(holder.host)) return false;
    this.#add(holder, 1);
    return true;
  }

  giveBack(holder: Shareholder): void {
    this.#add(holder, -1);
  }

  /** No caller holds more than stays free, so a few slow ones always leave room for the next. */
  #isCallerFull(caller: string): boolean {
    return (this.#byCaller.get(caller) ?? 0) >= Math.min(this.#maxCallsPerCaller, this.#free);
  }

  #isHostFull(host: string): boolean {
    return host !== '' && (this.#byHost.get(host) ?? 0) >= MAX_CALLS_PER_HOST;
  }

  #add({ caller, host }: Shareholder, change: number): void {
    this.#free -= change;
    for (const [counts, name] of [
      [this.#byCaller, caller],
      [this.#byHost, host],
    ] as const) {
      const count = (counts.get(name) ?? 0) + change;
      if (count === 0) counts.delete(name);
      else counts.set(name, count);
    }
  }
}
