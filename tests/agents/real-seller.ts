// A seller on an HTTP ad server that a test controls, and a clock that it can move.
import { clock } from 'adcp-codegen/agents/../runtime/store/clock';
import { endpoint, eventually, sellerApart } from './outside.js';
import { auction, banner, buyerOf } from './support.js';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
export const withCreative = { ...auction, creative_assignments: [{ creative_id: 'a' }] };
export const row = (packageId, impressions, spend, more = {}) => ({
  packageId,
  totals: { impressions, spend },
  daily: [],
  ...more,
});

/** `put`, `report` and `check` of the returned `adServer` may be replaced, and give `[status, body]`. */
export async function realSeller({ env = {}, ...changes } = {}) {
  const orders = new Map();
  const adServer = { put: (_order) => {}, report: (_body) => [200, []], check: (_order) => {} };
  const { url, calls } = await endpoint(async ({ path, body }) => {
    if (path === '/reports') return adServer.report(body);
    if (path === '/checks') return adServer.check(body);
    return adServer.put(body) ?? void orders.set(body.mediaBuyId, body);
  });
  const started = await sellerApart({ ...changes, env: { AD_SERVER_URL: url, ...env } });
  const [buyer, hook] = [buyerOf(started.server), await endpoint()];
  await buyer.sync([banner('a'), banner('b')]);
  const push_notification_config = { url: hook.url, operation_id: 'op' };
  const inStep = async (id) => {
    await eventually(
      async () =>
        (await started.state.outbox.list({ kind: 'ad_server_order' })).length === 0 &&
        orders.get(id)?.revision === (await buyer.read(id)).revision,
    );
    return orders.get(id);
  };
  async function running(fields = {}) {
    const buy = await buyer.buy({ packages: [withCreative], push_notification_config, ...fields });
    await inStep(buy.id);
    return buy;
  }
  return { ...started, buyer, adServer, orders, calls, hook, inStep, running };
}

/** Returns the function that sets the seller's clock, which then runs on. */
export function movableClock(t) {
  let aheadMs = 0;
  t.mock.method(clock, 'now', () => Date.now() + aheadMs);
  return (time) => void (aheadMs = new Date(time).getTime() - Date.now());
}

/** Rules that change every product. */
export const withProducts = (change) => ({
  priceProducts: (products) => products.map((product) => ({ ...product, ...change(product) })),
});
