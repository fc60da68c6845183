import type { MediaBuyStatus } from '../spec/index.js';
import { hasApprovedCreative, type MediaBuy, openLines } from '../model/buy.js';

/** The spec's state machine. A buy never goes back to waiting, and never leaves an end state. */
export const TRANSITIONS: Record<MediaBuyStatus, readonly MediaBuyStatus[]> = {
  pending_creatives: ['pending_start', 'active', 'paused', 'rejected', 'canceled'],
  pending_start: ['active', 'paused', 'rejected', 'canceled'],
  active: ['paused', 'completed', 'canceled'],
  paused: ['active', 'completed', 'canceled'],
  completed: [],
  rejected: [],
  canceled: [],
};

export function hasEnded({ status }: MediaBuy): boolean {
  return TRANSITIONS[status].length === 0;
}

export function hasStarted({ status }: MediaBuy): boolean {
  return status === 'active' || status === 'paused';
}

export function statusAt(buy: MediaBuy, time: string): MediaBuyStatus {
  if (hasEnded(buy)) return buy.status;
  if (buy.flight.end <= time) return 'completed';
  if (buy.status === 'pending_creatives' && !openLines(buy).some(hasApprovedCreative)) {
    return 'pending_creatives';
  }
  if (!hasStarted(buy) && buy.flight.start > time) return 'pending_start';
  return buy.paused ? 'paused' : 'active';
}

/** When the clock alone will next change the status. */
export function nextChangeAt(buy: MediaBuy): string | undefined {
  if (hasEnded(buy)) return undefined;
  return buy.status === 'pending_start' ? buy.flight.start : buy.flight.end;
}
