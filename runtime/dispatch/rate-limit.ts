import { ToolError } from './error.js';

const MIN_PRUNE_SIZE = 1024;

/** Token buckets by key, kept in this process. A rate of 0 admits everything. */
export class RateLimit {
  /** When each bucket will be full again. */
  readonly #fullAt = new Map<string, number>();
  readonly #msPerToken: number;
  readonly #capacity: number;
  #pruneAtSize = MIN_PRUNE_SIZE;

  constructor(perSecond: number, burstSeconds: number) {
    this.#msPerToken = perSecond && 1000 / perSecond;
    this.#capacity = Math.max(1, perSecond * burstSeconds);
  }

  /** The time until the bucket has these tokens. With none, until it is out of debt. */
  waitMs(key: string, tokens = 0): number {
    const refillMs = Math.max(0, (this.#fullAt.get(key) ?? 0) - performance.now());
    return Math.max(0, refillMs - (this.#capacity - tokens) * this.#msPerToken);
  }

  /** Takes the tokens, even into debt. */
  spend(key: string, tokens: number): void {
    if (this.#msPerToken === 0) return;
    const now = performance.now();
    if (this.#fullAt.size >= this.#pruneAtSize) this.#forgetFullBuckets(now);
    this.#fullAt.set(key, Math.max(now, this.#fullAt.get(key) ?? 0) + tokens * this.#msPerToken);
  }

  /** Takes the tokens and returns 0, or else returns the milliseconds until there are enough. */
  takeOrWaitMs(key: string, tokens = 1): number {
    const waitMs = this.waitMs(key, tokens);
    if (waitMs === 0) this.spend(key, tokens);
    return waitMs;
  }

  /** Takes a token, or returns the error to answer with. */
  take(key: string): ToolError | undefined {
    const retryAfter = this.takeOrWaitMs(key) / 1000;
    if (retryAfter === 0) return undefined;
    return new ToolError('RATE_LIMITED', 'Too many requests.', { retryAfter });
  }

  giveBack(key: string): void {
    this.spend(key, -1);
  }

  #forgetFullBuckets(now: number): void {
    for (const [key, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(key);
    this.#pruneAtSize = Math.max(MIN_PRUNE_SIZE, this.#fullAt.size * 2);
  }
}
