import { refuse } from '../base/errors.js';

/** Raise it when a stored buy or proposal gains a term that the builds before it would break. */
const FORMAT = 1;

/** Absent in the rows of 0.1.0 and 0.2.0. */
export interface Formatted {
  format?: number;
}

/** Whether a later build wrote it. Replicas of both share the database during an upgrade. */
export function isNewer({ format = 0 }: Formatted): boolean {
  return format > FORMAT;
}

/** The error is transient, since a retry may reach a later build. */
export function declineNewer(row: Formatted): void {
  if (isNewer(row))
    refuse('SERVICE_UNAVAILABLE', 'The seller is being upgraded. Until then, only stops work.');
}

/** Marks what this build is about to store. */
export function stampFormat(row: Formatted): void {
  declineNewer(row);
  row.format = FORMAT;
}
