import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Surveyed } from '../rpc/body.js';

// Parsing and checking hold the one thread. So each costly request books time on its client's own
// clock, about three times what it takes, and the client's next request waits for that time to pass.
// Other clients are served in the gaps. The booking is an estimate, so a measured rest backs it up.

const requestBytesPerMs = 8 * 1024;
const requestPartsPerMs = 500;
const replyBytesPerMs = 64 * 1024;
/** Anything cheaper is bounded well enough by the rate limit. */
const minBookedMs = 1;
const minMeasuredMs = 5;
/** The estimate is for parsing and checking. A write may also hash, store and send back all of it. */
const sharedFactor = 3;
/** Long enough for a small call that has been waiting to be answered. */
const pauseMs = 5;
/** How far ahead a clock may be before its client waits. */
const slackMs = 50;
/** How long a client counts as present after its last request. */
const presenceMs = 5000;
const minPruneSize = 1024;

export const maxWaitMs = 2000;

export function requestCostMs({ text, survey }: Surveyed): number {
  return text.length / requestBytesPerMs + survey.parts / requestPartsPerMs;
}

export function replyCostMs(bytes: number): number {
  return bytes / replyBytesPerMs;
}

export class Pace {
  readonly #bookedUntil = new Map<string, number>();
  /** Resolves when the client's last costly request has run and its rest is over. */
  readonly #rests = new Map<string, Promise<void>>();
  #pruneAtSize = minPruneSize;
  #lastClient: string | undefined;
  #lastChangeAt = -Infinity;

  /** How long this client's next request must wait. */
  waitMs(client: string): number {
    if (client !== this.#lastClient) {
      if (this.#lastClient !== undefined) this.#lastChangeAt = performance.now();
      this.#lastClient = client;
    }
    const until = this.#bookedUntil.get(client);
    return until === undefined ? 0 : Math.max(0, until - slackMs - performance.now());
  }

  /** Whether requests have lately come from more than one client. */
  get isShared(): boolean {
    return performance.now() - this.#lastChangeAt < presenceMs;
  }

  /** A large request is booked at its worst while other clients need the thread. */
  bookRequest(client: string, costMs: number): void {
    this.book(client, costMs >= minMeasuredMs && this.isShared ? costMs * sharedFactor : costMs);
  }

  book(client: string, ms: number): void {
    if (ms < minBookedMs) return;
    const now = performance.now();
    if (this.#bookedUntil.size >= this.#pruneAtSize) this.#forgetPast(now);
    this.#bookedUntil.set(client, Math.max(now, this.#bookedUntil.get(client) ?? 0) + ms);
  }

  /**
   * Await this right before costly work. The client's next such work starts only after twice as
   * long as this one holds the thread, however slow the machine is.
   */
  takeTurn(client: string, costMs: number): Promise<void> | undefined {
    if (costMs < minMeasuredMs) return undefined;
    const turn = this.#rests.get(client) ?? Promise.resolve();
    const rest = turn.then(async () => {
      const start = performance.now();
      // The work has two steps, with a pause between them.
      await nextTurn();
      await sleep(pauseMs);
      await nextTurn();
      await sleep(2 * (performance.now() - start));
      if (this.#rests.get(client) === rest) this.#rests.delete(client);
    });
    this.#rests.set(client, rest);
    return turn;
  }

  /** Await this between parsing and checking, so that they do not hold the thread as one. */
  pause(costMs: number): Promise<void> | undefined {
    return costMs < minMeasuredMs ? undefined : sleep(pauseMs);
  }

  #forgetPast(now: number): void {
    for (const [client, until] of this.#bookedUntil) {
      if (until < now) this.#bookedUntil.delete(client);
    }
    this.#pruneAtSize = Math.max(minPruneSize, this.#bookedUntil.size * 2);
  }
}
