import { isSimulated } from '../ad-server/choose.js';
import { readServing } from '../ad-server/taken.js';
import { earlier, now } from '../base/time.js';
import { expectedShare, isPricedByTime } from '../delivery/flags.js';
import { knownDelivery } from '../delivery/known.js';
import { flightOf, isOver, type Line, type MediaBuy, stopOf } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { readHistory } from './history.js';
import { leastBudgetFor } from './prices.js';

/** What each package has cost so far, as its invoices will say. One that is unknown is absent. */
export async function knownCosts(seller: Seller, buy: MediaBuy): Promise<Map<string, number>> {
  const known = await knownDelivery(seller, buy);
  const costs = new Map<string, number>();
  for (const line of buy.lines) {
    const { package_id: id, budget } = line.package;
    const cost = isPricedByTime(line) ? costByTime(line, buy) : known.get(id)?.spend;
    if (cost === undefined) continue;
    // Overspend is never billed, so no payment would free the credit that it took.
    const isCapped = cost > budget && isOver(line, buy, now());
    costs.set(id, isCapped ? Math.min(cost, await highestBudget(seller, line, buy)) : cost);
  }
  return costs;
}

async function highestBudget({ db }: Seller, { package: item }: Line, buy: MediaBuy) {
  return (await readHistory(db, buy, buy.revision))
    .flatMap(({ changes = [] }) => changes)
    .filter(({ packageId, field }) => packageId === item.package_id && field === 'budget')
    .reduce((most, { from = 0, to = 0 }) => Math.max(most, Number(from), Number(to)), item.budget);
}

/** What a package that is priced by time has cost until then, whatever it has delivered. */
export function costByTime(line: Line, buy: MediaBuy, until = now()): number {
  if (buy.status === 'rejected') return 0;
  const end = [until, now(), stopOf(line, buy)?.canceled_at ?? until].reduce(earlier);
  return leastBudgetFor(line.pricing, flightOf(line, buy)) * expectedShare(line, buy, end);
}

/** The packages whose known figures count up to their stop, or else to their last cut. */
export async function fullyCounted(seller: Seller, buy: MediaBuy): Promise<Line[]> {
  if (isSimulated(buy, seller)) return buy.lines;
  const known = await knownDelivery(seller, buy);
  const { serving = {} } = (await readServing(seller.db, [buy.id])).get(buy.id)!;
  return buy.lines.filter((line) => {
    const id = line.package.package_id;
    const { asOf, finalizedAt } = known.get(id) ?? {};
    const { end, budget } = serving[id] ?? {};
    if (!asOf || !end || finalizedAt !== undefined || asOf >= end) return true;
    if (!budget || isOver(line, buy, now())) return false;
    return budget.amount <= line.package.budget && asOf >= budget.since;
  });
}
