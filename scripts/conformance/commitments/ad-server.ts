import { endpoint } from '../../load/endpoint.js';

/** How long after an ad is served it shows in reports. */
const LAG_MS = 700;
const TICK_MS = 200;
/** Of its budget, what an enabled item spends in a tick. */
const PACE = 0.04;
export const REFUSED_LANGUAGE = 'cy';

interface Item {
  package: { package_id: string; budget: number; targeting_overlay?: { language?: string[] } };
  pricing: { fixed_price: number };
  flight: { start: string };
  isEnabled: boolean;
}

interface Order {
  mediaBuyId: string;
  revision: number;
  status: string;
  lineItems: Item[];
}

interface Question {
  orders: { mediaBuyId: string }[];
  period: { start: string; end: string };
}

export type AdServer = Awaited<ReturnType<typeof startAdServer>>;

/** Serves in real time, reports late, refuses one language, and fails now and then. */
export async function startAdServer(random: () => number) {
  const orders = new Map<string, Order>();
  /** By package: its price in the last order that had it, taken or not. */
  const prices = new Map<string, number>();
  const served = new Map<string, { at: string; spend: number }[]>();
  const reported = new Set<string>();
  const state = { isReliable: false, refusals: 0 };
  const spent = (id: string, from = '', until = '9') =>
    (served.get(id) ?? [])
      .filter(({ at }) => at >= from && at < until)
      .reduce((total, { spend }) => total + spend, 0);

  setInterval(() => {
    const at = new Date().toISOString();
    for (const { package: item, flight, isEnabled } of [...orders.values()].flatMap(
      (order) => order.lineItems,
    )) {
      const spend = Math.min(Math.floor(item.budget * PACE), item.budget - spent(item.package_id));
      if (!isEnabled || flight.start > at || spend <= 0) continue;
      served.set(item.package_id, [...(served.get(item.package_id) ?? []), { at, spend }]);
    }
  }, TICK_MS).unref();

  function report({ orders: keys, period }: Question) {
    const items = keys.flatMap(({ mediaBuyId }) => orders.get(mediaBuyId)?.lineItems ?? []);
    return items.map(({ package: { package_id: packageId } }) => {
      // However slow the machine, the first daily report of a package lacks its last ad.
      const isFirst = period.start.endsWith('T00:00:00.000Z') && !reported.has(packageId);
      if (isFirst) reported.add(packageId);
      const lagging = new Date(Date.now() - LAG_MS).toISOString();
      const asOf = (isFirst && served.get(packageId)?.at(-1)?.at) || lagging;
      const spend = spent(packageId, period.start, period.end < asOf ? period.end : asOf);
      return { packageId, totals: { impressions: spend * 100, spend }, daily: [], asOf };
    });
  }

  const url = await endpoint<Order & Question>(async (body, method) => {
    const luck = state.isReliable ? 1 : random();
    if (luck < 0.08) return [503];
    if (method === 'POST') return [200, report(body)];
    for (const { package: item, pricing } of body.lineItems)
      prices.set(item.package_id, pricing.fixed_price);
    const languages = body.lineItems.flatMap(
      (item) => item.package.targeting_overlay?.language ?? [],
    );
    if (languages.includes(REFUSED_LANGUAGE)) {
      state.refusals += 1;
      return [422, { reason: 'No such language.' }];
    }
    if (body.revision >= (orders.get(body.mediaBuyId)?.revision ?? 0))
      orders.set(body.mediaBuyId, body);
    return [luck < 0.14 ? 502 : 200];
  });
  return { url, orders, prices, spent, state };
}
