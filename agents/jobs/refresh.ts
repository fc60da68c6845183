import type { Job } from 'adcp-codegen/runtime';
import { isSimulated } from '../ad-server/choose.js';
import { isOnItsWay } from '../ad-server/taken.js';
import { DAY_MS, HOUR_MS, plus } from '../base/calendar.js';
import { earlier, later, now } from '../base/time.js';
import { schedule } from '../buys/schedule.js';
import { recordSpend } from '../buys/spend.js';
import { hasEnded } from '../buys/status.js';
import { lockBuy, readBuy } from '../buys/store.js';
import type { Batches } from '../delivery/batches.js';
import { knownDelivery } from '../delivery/known.js';
import { endOf, nextLook, nextTick } from '../delivery/periods.js';
import { rememberDelivery } from '../delivery/remember.js';
import type { MediaBuy } from '../model/buy.js';
import type { BuyRef } from '../model/outbox.js';
import { batchedJob } from './reports.js';

/** Until then, an ended buy is read again unless the ad server has closed its figures. */
const SETTLING_MS = 30 * DAY_MS;

/** Keeps each buy's last known delivery fresh, for credit, invoices and the staff. */
export function refreshJob(batches: Batches): Job<BuyRef> {
  return {
    ...batchedJob,
    async run(ref, context) {
      const begun = now();
      const seen = await readBuy(context, ref);
      const isReal = !isSimulated(seen, context);
      const wasOnItsWay = await isOnItsWay(context, seen);
      const reading = isReal && (await batches.read(context, seen).catch(() => undefined));
      context.signal.throwIfAborted();

      await context.commit(async () => {
        const buy = await lockBuy(context, ref);
        if (reading) await rememberDelivery(context, [seen], reading);
        const known = await knownDelivery(context, buy);
        // Figures from before the ad server took a stop must not pass for the last ones.
        const isCurrent = buy.revision === seen.revision && !wasOnItsWay;
        if (reading || !isReal) await recordSpend(context, buy, isCurrent);
        const isClosed = buy.lines.every((line) => known.get(line.package.package_id)?.finalizedAt);
        const isSettled = hasEnded(buy) && (isClosed || now() > plus(endOf(buy), SETTLING_MS));
        if (!isReal || (reading && isCurrent && isSettled)) return;
        // An order that landed meanwhile has put this job again, and that must not be put off.
        const hasLanded = !isCurrent && !(await isOnItsWay(context, buy));
        const due = hasLanded ? begun : nextRefreshAt(buy, begun);
        await schedule('delivery_refresh', buy, context, due);
      });
    },
  };
}

/** Hourly while it runs, apart from the reports that fall due on the hour, and then ever more rarely. */
export function nextRefreshAt(buy: MediaBuy, after: string): string {
  if (hasEnded(buy)) return earlier(nextLook(endOf(buy), 2000, after), nextTick(DAY_MS, after));
  return later(plus(nextTick(HOUR_MS, after), HOUR_MS / 2), buy.flight.start);
}
