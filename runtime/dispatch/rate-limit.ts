import { ToolError } from './error.js';

interface Bucket {
  tokens: number;
  updatedAt: number;
}

const MIN_PRUNE_SIZE = 1024;

/** Token buckets by key, kept in this process. A rate of 0 admits everything. */
export class RateLimit {
  private readonly buckets = new Map<string, Bucket>();
  private readonly capacity: number;
  private readonly perSecond: number;
  private pruneAtSize = MIN_PRUNE_SIZE;

  constructor(perSecond: number, burstSeconds: number) {
    this.perSecond = perSecond;
    this.capacity = Math.max(1, perSecond * burstSeconds);
  }

  /** Takes a token, or returns the error to answer with. */
  take(key: string): ToolError | undefined {
    if (this.perSecond === 0) return undefined;
    const now = performance.now();
    const bucket = this.buckets.get(key) ?? this.add(key, now);
    bucket.tokens = this.tokensAt(bucket, now);
    bucket.updatedAt = now;
    if (bucket.tokens < 1) {
      const retryAfter = (1 - bucket.tokens) / this.perSecond;
      return new ToolError('RATE_LIMITED', 'Too many requests.', { retryAfter });
    }
    bucket.tokens -= 1;
    return undefined;
  }

  giveBack(key: string): void {
    const bucket = this.buckets.get(key);
    if (bucket) bucket.tokens += 1;
  }

  private tokensAt(bucket: Bucket, now: number): number {
    const earned = ((now - bucket.updatedAt) / 1000) * this.perSecond;
    return Math.min(this.capacity, bucket.tokens + earned);
  }

  private add(key: string, now: number): Bucket {
    if (this.buckets.size >= this.pruneAtSize) this.forgetFullBuckets(now);
    const bucket = { tokens: this.capacity, updatedAt: now };
    this.buckets.set(key, bucket);
    return bucket;
  }

  private forgetFullBuckets(now: number): void {
    for (const [key, bucket] of this.buckets) {
      if (this.tokensAt(bucket, now) === this.capacity) this.buckets.delete(key);
    }
    this.pruneAtSize = Math.max(MIN_PRUNE_SIZE, this.buckets.size * 2);
  }
}
