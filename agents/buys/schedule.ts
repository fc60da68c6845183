import { isSimulated } from '../ad-server/choose.js';
import { earlier, later } from '../base/time.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy, Reporting } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { hasEnded, nextChangeAt } from './status.js';
import { refOf } from './store.js';

/** Wakes up when the flight begins or ends. */
export async function scheduleClock(buy: MediaBuy, { outbox }: Seller): Promise<void> {
  const due = nextChangeAt(buy);
  if (!due) return outbox.cancel('buy_clock', jobKey(buy));
  await outbox.put('buy_clock', jobKey(buy), refOf(buy), {
    dueAt: new Date(due),
    caller: buy.callerId,
  });
}

export async function scheduleReport(buy: MediaBuy, seller: Seller): Promise<void> {
  const next = nextReport(buy, seller);
  if (!next) return;
  await seller.outbox.put('delivery_report', jobKey(buy), refOf(buy), {
    dueAt: next.dueAt,
    caller: buy.callerId,
  });
}

/** The period that is to be reported next. It is due once its figures can be expected. */
export function nextReport(
  buy: MediaBuy,
  seller: Seller,
): { period: Period; isFinal: boolean; dueAt: Date } | undefined {
  const { reporting } = buy;
  if (!reporting || reporting.isFinished) return undefined;
  const isStopped = hasEnded(buy) && buy.status !== 'completed';
  const lastMoment = isStopped ? (buy.cancellation?.canceled_at ?? buy.updatedAt) : buy.flight.end;
  const firstMoment = earlier(later(buy.createdAt, buy.flight.start), lastMoment);
  const start = reporting.reportedUntil ?? boundary(firstMoment, reporting.frequency, 0);
  const end = later(start, earlier(boundary(start, reporting.frequency, 1), lastMoment));

  const delays = buy.lines.map((line) => line.reporting?.expected_delay_minutes ?? 0);
  const delayMs = isSimulated(buy, seller) ? 0 : Math.max(0, ...delays) * 60_000;
  return {
    period: { start, end },
    isFinal: end >= lastMoment,
    dueAt: new Date(Date.parse(end) + delayMs),
  };
}

/** The start of the UTC hour, day or month that holds `time`, or of the one `ahead` of it. */
function boundary(time: string, frequency: Reporting['frequency'], ahead: number): string {
  const date = new Date(time);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  const starts = {
    hourly: Date.UTC(year, month, day, date.getUTCHours() + ahead),
    daily: Date.UTC(year, month, day + ahead),
    monthly: Date.UTC(year, month + ahead),
  };
  return new Date(starts[frequency]).toISOString();
}

function jobKey(buy: MediaBuy): string {
  return `${buy.id} ${buy.callerId}`;
}
