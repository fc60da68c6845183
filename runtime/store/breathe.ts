import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_HOLD_MS = 25;

let heldSince: number | undefined;

/**
 * SQLite answers at once, so a handler with many queries would never let the event loop turn.
 * Returns a pause when it is time for one.
 */
export function breathe(): Promise<void> | undefined {
  if (heldSince !== undefined)
    return performance.now() - heldSince > MAX_HOLD_MS ? nextTurn() : undefined;
  heldSince = performance.now();
  setImmediate(() => (heldSince = undefined));
  return undefined;
}
