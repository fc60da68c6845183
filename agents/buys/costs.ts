import { isSimulated } from '../ad-server/choose.js';
import { readServing } from '../ad-server/taken.js';
import { earlier, now } from '../base/time.js';
import { expectedShare, isPricedByTime } from '../delivery/flags.js';
import { knownDelivery } from '../delivery/known.js';
import { flightOf, type Line, type MediaBuy, stopOf } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { leastBudgetFor } from './prices.js';

/** What each package has cost so far, as its invoices will say. One that is unknown is absent. */
export async function knownCosts(seller: Seller, buy: MediaBuy): Promise<Map<string, number>> {
  const known = await knownDelivery(seller, buy);
  return new Map(
    buy.lines.flatMap((line) => {
      const id = line.package.package_id;
      const cost = isPricedByTime(line) ? costByTime(line, buy) : known.get(id)?.spend;
      return cost === undefined ? [] : [[id, cost]];
    }),
  );
}

/** What a package that is priced by time has cost until then, whatever it has delivered. */
export function costByTime(line: Line, buy: MediaBuy, until = now()): number {
  if (buy.status === 'rejected') return 0;
  const end = [until, now(), stopOf(line, buy)?.canceled_at ?? until].reduce(earlier);
  return leastBudgetFor(line.pricing, flightOf(line, buy)) * expectedShare(line, buy, end);
}

/** Whether the known figures of each package that has stopped serving count up to its stop. */
export async function figuresReachStops(seller: Seller, buy: MediaBuy): Promise<boolean> {
  if (isSimulated(buy, seller)) return true;
  const known = await knownDelivery(seller, buy);
  const { serving = {} } = (await readServing(seller.db, [buy.id])).get(buy.id)!;
  return buy.lines.every((line) => {
    const id = line.package.package_id;
    const { asOf, finalizedAt } = known.get(id) ?? {};
    const end = serving[id]?.end;
    const isOver = stopOf(line, buy) !== undefined || flightOf(line, buy).end <= now();
    return !isOver || !asOf || !end || finalizedAt !== undefined || asOf >= end;
  });
}
