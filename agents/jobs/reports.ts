import type { Job } from 'adcp-codegen/runtime';
import { isSimulated } from '../ad-server/choose.js';
import { isOnItsWay, readServing } from '../ad-server/taken.js';
import { HOUR_MS, plus } from '../base/calendar.js';
import { earlier, later, now } from '../base/time.js';
import { schedule } from '../buys/schedule.js';
import { hasEnded } from '../buys/status.js';
import { lockBuy, readBuy, rewriteBuy } from '../buys/store.js';
import { type Batches, BUYS_PER_CALL } from '../delivery/batches.js';
import { type Ask, findCorrections, toldOf } from '../delivery/corrections.js';
import { type News, sendReport } from '../delivery/notify.js';
import { endOf, longestDelayMs, nextLook, nextReport, nextTick } from '../delivery/periods.js';
import type { NextReport } from '../delivery/periods.js';
import type { MediaBuy, Reporting } from '../model/buy.js';
import type { BuyRef } from '../model/outbox.js';
import type { Seller } from '../model/services.js';

const SOON_MS = 2000;
/** A stop that lands within this time makes no report late. */
const STOP_MS = 60_000;
const LONGEST_WAIT_FOR_LATE_MS = HOUR_MS / 4;

/** Enough jobs of one buyer run together to fill a call. */
export const batchedJob = {
  maxCalls: 4 * BUYS_PER_CALL,
  maxCallsPerCaller: BUYS_PER_CALL,
  timeoutMs: 300_000,
};

/**
 * Sends the buyer's `reporting_webhook` one report for each period, and a last one at the end.
 * Figures that are not there in time are announced as `delayed`, and follow as `adjusted`.
 */
export function reportJob(batches: Batches): Job<BuyRef> {
  return {
    ...batchedJob,
    async run(ref, context) {
      const begun = now();
      const seen = await readBuy(context, ref);
      const lastMoment = await lastMomentOf(seen, context);
      const ask: Ask = (period) => batches.read(context, seen, period).catch(() => undefined);
      const { news, progress } = await gatherNews(seen, lastMoment, ask, context);
      context.signal.throwIfAborted();

      await context.commit(async (db) => {
        const buy = await lockBuy(context, ref);
        // A change that came while the ad server was asked has put this job again.
        if (buy.revision !== seen.revision) return;
        const before = JSON.stringify(buy.reporting);
        Object.assign(buy.reporting!, progress);
        const next = nextReport(buy, context, lastMoment);
        const isHeld = progress.reportedUntil === undefined;
        // So has a stop that landed meanwhile, and that must not be put off.
        const hasLanded = !lastMoment && (await lastMomentOf(buy, context));
        const lookAt = hasLanded ? begun : nextLookAt(buy, next, { isHeld, begun }, context);
        const expectedAt = next && (next.dueAt > now() ? next.dueAt : lookAt);
        for (const each of news) await sendReport(context, buy, each, expectedAt);
        if (JSON.stringify(buy.reporting) !== before) await rewriteBuy(db, buy);
        if (lookAt) await schedule('delivery_report', buy, context, lookAt);
      });
    },
  };
}

/** A real buy delivers until the ad server has taken its stop. Until then, this is unknown. */
async function lastMomentOf(buy: MediaBuy, seller: Seller): Promise<string | undefined> {
  if (!hasEnded(buy) || isSimulated(buy, seller)) return endOf(buy);
  if (buy.status !== buy.savedStatus || (await isOnItsWay(seller, buy))) return undefined;
  const { serving = {} } = (await readServing(seller.db, [buy.id])).get(buy.id)!;
  return Object.values(serving).reduce((last, { end }) => later(last, end), endOf(buy));
}

async function gatherNews(buy: MediaBuy, lastMoment: string | undefined, ask: Ask, seller: Seller) {
  const next = nextReport(buy, seller, lastMoment);
  const isStopping = next?.isFinal && lastMoment === undefined;
  const due = next && plus(next.dueAt, isStopping ? STOP_MS : 0) <= now() ? next : undefined;
  const [{ news, recent }, reading] = await Promise.all([
    findCorrections(buy, longestDelayMs(buy, seller), ask),
    due && !isStopping ? ask(due.period) : undefined,
  ]);
  const progress: Partial<Reporting> = isSimulated(buy, seller) ? {} : { recent };
  if (!due) return { news, progress };

  const { period, isFinal } = due;
  const told = toldOf(buy, period, reading);
  const delayed: News = { type: 'delayed', period };
  if (isFinal && [...recent, told].some((each) => each.isDelayed)) {
    if (buy.reporting!.lateFinal !== period.start) news.push(delayed);
    progress.lateFinal = period.start;
    return { news, progress };
  }
  news.push(told.isDelayed ? delayed : { type: isFinal ? 'final' : 'scheduled', period, reading });
  if (progress.recent) progress.recent = [...recent, told];
  return { news, progress: { ...progress, reportedUntil: period.end, isFinished: isFinal } };
}

/** When the next report is due, or sooner if an earlier one is to be looked at again. */
function nextLookAt(
  buy: MediaBuy,
  next: NextReport | undefined,
  { isHeld, begun }: { isHeld: boolean; begun: string },
  seller: Seller,
) {
  const { recent = [] } = buy.reporting!;
  const dueOf = (end: string) => plus(end, longestDelayMs(buy, seller));
  const soonAfter = (time: string) =>
    earlier(nextLook(time, SOON_MS, begun), nextTick(LONGEST_WAIT_FOR_LATE_MS, begun));
  const late = recent.findLast((told) => told.isDelayed);
  const newest = recent.at(-1);
  const times = [
    next && (isHeld && next.dueAt <= begun ? soonAfter(next.dueAt) : next.dueAt),
    late && soonAfter(dueOf(late.end)),
    newest && nextLook(dueOf(newest.end), next ? 3 * HOUR_MS : SOON_MS, begun),
  ].filter((time) => typeof time === 'string');
  return times.length > 0 ? times.reduce(earlier) : undefined;
}
