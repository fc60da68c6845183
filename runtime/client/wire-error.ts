import type { Recovery } from '../definition.js';
import { isRecord } from '../json.js';
import type { Issue } from '../validation/issue.js';

/** AdCP's error object. */
export interface WireError {
  code: string;
  message?: string;
  recovery?: Recovery;
  field?: string;
  suggestion?: string;
  retry_after?: number;
  issues?: Issue[];
  details?: Record<string, unknown>;
}

// AdCP tells clients to discard an error that exceeds these.
const MAX_CODE_LENGTH = 64;
const MAX_ERROR_BYTES = 4096;

function isWireError(value: unknown): value is WireError {
  if (!isRecord(value) || typeof value['code'] !== 'string') return false;
  const { length } = value['code'];
  return (
    length > 0 &&
    length <= MAX_CODE_LENGTH &&
    new TextEncoder().encode(JSON.stringify(value)).length <= MAX_ERROR_BYTES
  );
}

/** The first of these to hold an `adcp_error`, or else the first to hold `errors[]`. */
export function findError(holders: unknown[]): { error: WireError; holder: object } | undefined {
  const records = holders.filter(isRecord);
  return [
    ...records.map((holder) => ({ holder, error: holder['adcp_error'] })),
    ...records.map((holder) => ({ holder, error: firstListed(holder) })),
  ].find((found): found is typeof found & { error: WireError } => isWireError(found.error));
}

function firstListed(holder: Record<string, unknown>): unknown {
  const { errors } = isRecord(holder['payload']) ? holder['payload'] : holder;
  return Array.isArray(errors) ? errors[0] : undefined;
}

/** A recovery that a later release adds must not be mistaken for leave to retry. */
export function knownRecovery(recovery: unknown): Recovery | undefined {
  if (recovery === undefined || recovery === null) return undefined;
  return recovery === 'transient' || recovery === 'correctable' ? recovery : 'terminal';
}

export function clampRetryAfter(seconds: unknown): number | undefined {
  return Number.isFinite(seconds) ? Math.min(3600, Math.max(1, seconds as number)) : undefined;
}
