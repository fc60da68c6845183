import { isSimulated } from '../ad-server/choose.js';
import { nextReport } from '../delivery/periods.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { hasEnded, nextChangeAt } from './status.js';
import { refOf } from './store.js';

type BuyJob = 'buy_clock' | 'delivery_report' | 'delivery_refresh';

/** Without a time, at once. */
export function schedule(kind: BuyJob, buy: MediaBuy, { outbox }: Seller, due?: string) {
  const dueAt = due === undefined ? undefined : new Date(due);
  return outbox.put(kind, jobKey(buy), refOf(buy), { dueAt, caller: buy.callerId });
}

/** Never puts off a job that is due sooner, or a buy that changes often would not get its turn. */
export async function hasten(kind: BuyJob, buy: MediaBuy, seller: Seller, due: string) {
  const { nextAttemptAt } = (await seller.outbox.get(kind, jobKey(buy))) ?? {};
  if (!nextAttemptAt || nextAttemptAt > new Date(due)) await schedule(kind, buy, seller, due);
}

/** Wakes up when the flight begins or ends. */
export async function scheduleClock(buy: MediaBuy, seller: Seller): Promise<void> {
  const due = nextChangeAt(buy);
  if (due) await schedule('buy_clock', buy, seller, due);
  else await seller.outbox.cancel('buy_clock', jobKey(buy));
}

/** After a change. A real buy's spend is read once the ad server has taken that change. */
export async function scheduleReport(buy: MediaBuy, seller: Seller): Promise<void> {
  if (isSimulated(buy, seller) && !buy.sandbox && hasStoppedAny(buy))
    await schedule('delivery_refresh', buy, seller);
  if (!buy.reporting) return;
  // While reports may need correcting, the job works out its own next time.
  const due = buy.reporting.recent ? undefined : nextReport(buy, seller)?.dueAt;
  await schedule('delivery_report', buy, seller, due);
}

function hasStoppedAny(buy: MediaBuy): boolean {
  return hasEnded(buy) || buy.lines.some((line) => line.package.canceled);
}

function jobKey(buy: MediaBuy): string {
  return `${buy.id} ${buy.callerId}`;
}
