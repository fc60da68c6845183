import { inRange } from '../dispatch/limits.js';
import type { DispatchEnvironment } from '../dispatch/types.js';

const FIRST_RETRY_MS = 1000;
const POLL_MS = 1000;
const MIN_POLL_MS = 25;
const LEASE_MS = 15_000;
const MIN_LEASE_MS = 3000;

/** The outbox's waits. `ADCP_OUTBOX_SPEED` divides them, so that a test need not take minutes. */
export class Timing {
  readonly #speed: number;
  readonly pollMs: number;
  /** How long after its replica dies an entry may be taken by another. */
  readonly leaseMs: number;

  constructor(env: DispatchEnvironment['env']) {
    this.#speed = inRange('ADCP_OUTBOX_SPEED', env['ADCP_OUTBOX_SPEED']?.trim() || 1, 1, 1e6);
    this.pollMs = Math.max(MIN_POLL_MS, this.scaled(POLL_MS));
    this.leaseMs = Math.max(MIN_LEASE_MS, this.scaled(LEASE_MS));
  }

  scaled(waitMs: number): number {
    return Math.ceil(waitMs / this.#speed);
  }

  /** Up to a quarter longer at random, so that what failed together does not come back together. */
  retryMs(attempts: number, maxRetryMs: number, askedMs: number): number {
    const waitMs = Math.min(maxRetryMs, Math.max(askedMs, FIRST_RETRY_MS * 2 ** (attempts - 1)));
    return this.scaled(waitMs * (1 + Math.random() / 4));
  }
}
