import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { RateLimit } from '../dispatch/rate-limit.js';
import type { Surveyed } from '../rpc/body.js';

/** Rates that make an estimate about three times what the work takes. */
const PER_MS = { requestBytes: 8 * 1024, requestParts: 500, replyBytes: 64 * 1024 };
/** The estimate is for parsing and checking. A write may also hash, store and send back all of it. */
const SHARED_FACTOR = 3;
/** Work from this size on is felt by other clients. It is also time enough to answer a small call. */
const COSTLY_MS = 5;
/** How long a client counts as present after its last request. */
const PRESENCE_MS = 5000;

export function requestCostMs({ text, survey }: Surveyed): number {
  return text.length / PER_MS.requestBytes + survey.parts / PER_MS.requestParts;
}

/**
 * Parsing and checking hold the one thread. So a large message is paid for in milliseconds from its
 * client's bucket, and a client in debt waits. Other clients are served in the gaps.
 */
export class Pace {
  readonly #time = new RateLimit(1000, 0.05);
  /** Resolves when the client's last costly request has run and its rest is over. */
  readonly #rests = new Map<string, Promise<void>>();
  #lastClient: string | undefined;
  #sharedUntil = 0;

  /** How long this client's next request must wait. */
  waitMs(client: string): number {
    if (client !== (this.#lastClient ?? client))
      this.#sharedUntil = performance.now() + PRESENCE_MS;
    this.#lastClient = client;
    return this.#time.waitMs(client);
  }

  /** A large request is booked at its worst while other clients need the thread. */
  bookRequest(client: string, costMs: number): void {
    // Anything cheaper is bounded well enough by the rate limit.
    if (costMs < 1) return;
    const isWorst = costMs >= COSTLY_MS && this.#isShared;
    this.#time.spend(client, isWorst ? costMs * SHARED_FACTOR : costMs);
  }

  /** A large reply is what the server is for, so it is booked only while others are waiting. */
  bookReply(client: string, bytes: number): void {
    if (this.#isShared) this.#time.spend(client, bytes / PER_MS.replyBytes);
  }

  /**
   * Await this right before costly work. The client's next such work starts only after twice as
   * long as this one holds the thread, however slow the machine is.
   */
  takeTurn(client: string, costMs: number): Promise<void> | undefined {
    if (costMs < COSTLY_MS) return undefined;
    const turn = this.#rests.get(client) ?? Promise.resolve();
    const rest = turn.then(async () => {
      const start = performance.now();
      // The work has two steps, with a pause between them.
      await nextTurn();
      await sleep(COSTLY_MS);
      await nextTurn();
      await sleep(2 * (performance.now() - start));
      if (this.#rests.get(client) === rest) this.#rests.delete(client);
    });
    this.#rests.set(client, rest);
    return turn;
  }

  /** Await this between parsing and checking, so that they do not hold the thread as one. */
  pause(costMs: number): Promise<void> | undefined {
    return costMs < COSTLY_MS ? undefined : sleep(COSTLY_MS);
  }

  get #isShared(): boolean {
    return performance.now() < this.#sharedUntil;
  }
}
