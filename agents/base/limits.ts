import { refuse } from './errors.js';

/** Each is well above what buyers send. Together they bound what one call can cost. */
export const limits = {
  maxPackages: 100,
  maxCreativesPerPackage: 100,
  maxInlineCreatives: 500,
  maxFormatsPerPackage: 100,
  maxAssignmentsPerSync: 1000,
  maxArchivedPerSync: 1000,
  /** In one filter of a search, and in `refine`. There are about 250 countries. */
  maxFilterValues: 500,
  /** The spec gives delivery reports no cursor. */
  maxBuysPerReport: 100,
  /** When a creative changes. A job saves the rest of its buys. */
  maxBuysSavedAtOnce: 20,
  /** In a proposal that the seller drafts. */
  maxProposedProducts: 20,
  /** Of one caller's that were never accepted. Past this, the oldest are forgotten. */
  maxProposals: 1000,
  /** Of one caller's committed proposals that have not expired. */
  maxHolds: 100,
  maxProposalBytes: 128 * 1024,
  /** Of the targeting in a search, which goes into the ids of its products. */
  maxSearchTargetingBytes: 8 * 1024,
  maxAccountBytes: 64 * 1024,
  maxCreativeBytes: 512 * 1024,
  maxBuyBytes: 2 * 1024 * 1024,
  /** Of the creatives in one order, each counted once for every package that has it. */
  maxOrderCreativeBytes: 8 * 1024 * 1024,
  /** Of stored rows that one call may read, outside the pages of a list. */
  maxBytesRead: 4 * 1024 * 1024,
};

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** Counts the stored bytes that a call pulls in, and refuses to go on past the limit. */
export class ReadBudget {
  #left: number;

  constructor(bytes = limits.maxBytesRead) {
    this.#left = bytes;
  }

  /** Call it before each read, so that the first always goes through. */
  check(field: string): void {
    if (this.#left >= 0) return;
    refuse('INVALID_REQUEST', `These ${field} touch too much data. Send fewer in a call.`, field);
  }

  spend(bytes: number): void {
    this.#left -= bytes;
  }
}
