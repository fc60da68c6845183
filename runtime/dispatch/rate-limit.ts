import { ToolError } from './error.js';

interface Bucket {
  tokens: number;
  updatedAt: number;
}

const minPruneSize = 1024;

/** Token buckets by key, kept in this process. A rate of 0 admits everything. */
export class RateLimit {
  readonly #buckets = new Map<string, Bucket>();
  readonly #capacity: number;
  readonly #perSecond: number;
  #pruneAtSize = minPruneSize;

  constructor(perSecond: number, burstSeconds: number) {
    this.#perSecond = perSecond;
    this.#capacity = Math.max(1, perSecond * burstSeconds);
  }

  /** Takes the tokens and returns 0, or else returns the time until there are enough. */
  waitSeconds(key: string, tokens = 1): number {
    if (this.#perSecond === 0) return 0;
    const now = performance.now();
    const bucket = this.#buckets.get(key) ?? this.#add(key, now);
    bucket.tokens = this.#tokensAt(bucket, now);
    bucket.updatedAt = now;
    if (bucket.tokens < tokens) return (tokens - bucket.tokens) / this.#perSecond;
    bucket.tokens -= tokens;
    return 0;
  }

  /** Takes a token, or returns the error to answer with. */
  take(key: string): ToolError | undefined {
    const retryAfter = this.waitSeconds(key);
    if (retryAfter === 0) return undefined;
    return new ToolError('RATE_LIMITED', 'Too many requests.', { retryAfter });
  }

  giveBack(key: string): void {
    const bucket = this.#buckets.get(key);
    if (bucket) bucket.tokens += 1;
  }

  #tokensAt(bucket: Bucket, now: number): number {
    const earned = ((now - bucket.updatedAt) / 1000) * this.#perSecond;
    return Math.min(this.#capacity, bucket.tokens + earned);
  }

  #add(key: string, now: number): Bucket {
    if (this.#buckets.size >= this.#pruneAtSize) this.#forgetFullBuckets(now);
    const bucket = { tokens: this.#capacity, updatedAt: now };
    this.#buckets.set(key, bucket);
    return bucket;
  }

  #forgetFullBuckets(now: number): void {
    for (const [key, bucket] of this.#buckets) {
      if (this.#tokensAt(bucket, now) === this.#capacity) this.#buckets.delete(key);
    }
    this.#pruneAtSize = Math.max(minPruneSize, this.#buckets.size * 2);
  }
}
