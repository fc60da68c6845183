import type { ScenarioContext } from 'adcp-codegen/runtime';
import { isDeliveryMetrics } from '../spec/index.js';
import { HOUR_MS, plus, startOfDay } from '../base/calendar.js';
import { readDelivery, timezoneOf } from '../delivery/read.js';
import { addMetrics, zeros } from '../base/metrics.js';
import { type MediaBuy, openLines, totalBudget } from '../model/buy.js';
import { declaredMetrics } from '../base/declared.js';
import { tidy } from '../base/numbers.js';
import { now } from '../base/time.js';
import { checked, invalid, objectParam, type Params, textParam, timeParam } from './params.js';
import { lockedBuy } from './targets.js';
import { SimulatedAdServer } from '../ad-server/simulated.js';

/** Adds delivery to the buy's first open package. */
export function simulateDelivery(params: Params, context: ScenarioContext) {
  const { amount: spend = 0, currency } = objectParam(params, 'reported_spend');
  const metrics = declaredMetrics(checked('a metric', { ...params, spend }, isDeliveryMetrics));
  const totals = { impressions: 0, spend: 0, ...metrics };
  const day = timeParam(params, 'delivery_date')?.slice(0, 10);
  const measurementWindow = textParam(params, 'measurement_window')?.slice(0, 50);
  const finalizedAt = params.is_final ? (timeParam(params, 'finalized_at') ?? now()) : undefined;

  return context.transaction(async () => {
    const buy = await lockedBuy(params, context);
    if ((currency ?? buy.currency) !== buy.currency) invalid(`The buy is in ${buy.currency}.`);
    const line = openLines(buy)[0] ?? invalid('The buy has no open package.');
    const packageId = line.package.package_id;
    const at = day ? plus(startOfDay(day, timezoneOf(line)), 12 * HOUR_MS) : now();
    // What a test leaves out did not happen.
    const whole = { ...zeros(line.reporting?.available_metrics), ...totals } as typeof totals;
    await new SimulatedAdServer(context.db).inject(keyOf(buy), (earlier) => [
      ...earlier,
      { packageId, at, totals: whole, measurementWindow, finalizedAt },
    ]);
    const reading = await readDelivery(context, [buy], { signal: context.signal });
    const cumulative = addMetrics(buy.lines.map((each) => reading.of(buy, each)?.totals ?? {}));
    return { simulated: totals, cumulative };
  });
}

/** Sets every package's spend to a share of its budget. */
export function simulateBudgetSpend(params: Params, context: ScenarioContext) {
  const { spend_percentage } = params;
  if (typeof spend_percentage !== 'number' || spend_percentage < 0 || spend_percentage > 100) {
    invalid('spend_percentage must be from 0 to 100.');
  }
  const share = (budget: number) => tidy((budget * spend_percentage) / 100);

  return context.transaction(async () => {
    const buy = await lockedBuy(params, context);
    await new SimulatedAdServer(context.db).inject(keyOf(buy), (earlier) => [
      ...earlier.map((each) => ({ ...each, totals: { ...each.totals, spend: 0 } })),
      ...openLines(buy).map(({ package: { package_id, budget } }) => ({
        packageId: package_id,
        at: now(),
        totals: { impressions: 0, spend: share(budget) },
      })),
    ]);
    const money = (amount: number) => ({ amount, currency: buy.currency });
    const budget = totalBudget(buy);
    return {
      simulated: { spend_percentage, computed_spend: money(share(budget)), budget: money(budget) },
    };
  });
}

function keyOf({ scope, id }: MediaBuy) {
  return { scope, mediaBuyId: id };
}
