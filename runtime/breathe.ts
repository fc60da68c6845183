import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_HOLD_MS = 25;

let heldSince: number | undefined;

/**
 * Returns a pause when it is time to let the event loop turn. It is for long work that never really
 * waits, such as many queries to SQLite, which answers at once.
 */
export function breathe(maxHoldMs = MAX_HOLD_MS): Promise<void> | undefined {
  if (heldSince !== undefined)
    return performance.now() - heldSince > maxHoldMs ? nextTurn() : undefined;
  heldSince = performance.now();
  setImmediate(() => (heldSince = undefined));
  return undefined;
}
