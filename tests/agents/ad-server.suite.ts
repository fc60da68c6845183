import assert from 'node:assert/strict';
import { test } from './harness.js';
import { setTimeout } from 'node:timers/promises';
import { AdcpError } from 'adcp-codegen/runtime';
import { BANNER } from './catalogue.js';
import { endpoint, eventually, sellerApart } from './outside.js';
import { auction, banner, buyerOf, startSeller } from './support.js';

const withCreative = { ...auction, creative_assignments: [{ creative_id: 'a' }] };

/** An ad server over HTTP on which the last write wins. */
async function httpSeller(answer = async (_order, _store) => undefined, env = {}) {
  const orders = new Map();
  const adServer = await endpoint(async ({ method, body }) => {
    if (method === 'POST') {
      return [
        200,
        body.orders.map((each) => ({
          packageId: `${each.mediaBuyId}_1`,
          totals: { impressions: 10, spend: 2 },
          daily: [],
        })),
      ];
    }
    const store = () => void orders.set(body.mediaBuyId, body);
    return (await answer(body, store)) ?? store();
  });
  const seller = await sellerApart({
    env: { AD_SERVER_URL: `${adServer.url}/api/`, AD_SERVER_KEY: 'secret', ...env },
  });
  const buyer = buyerOf(seller.server);
  await buyer.sync([banner('a')]);
  return { ...seller, buyer, orders, calls: adServer.calls };
}

test('the ad server gets each order with its revision, and its ids come back', async () => {
  const { buyer, orders, calls } = await httpSeller(
    (_order, store) => store() ?? [200, { ids: { order: 7 } }],
  );
  const {
    assets: { image },
  } = banner('');
  const creatives = [
    { creative_id: 'b', name: 'b', format_kind: 'image', assets: { image_main: image } },
  ];
  const { id, sandbox } = await buyer.buy({
    packages: [{ ...auction, creatives }],
    po_number: 'PO-1',
  });
  const first = await eventually(() => orders.get(id));
  assert.deepEqual(
    [calls[0].path, calls[0].headers.authorization],
    [`/api/orders/${id}`, 'Bearer secret'],
  );
  assert.deepEqual(
    [sandbox, first.revision, first.poNumber, first.lineItems[0].isEnabled],
    [undefined, 1, 'PO-1', true],
  );
  assert.deepEqual(first.lineItems[0].creatives, [
    { creative_id: 'b', name: 'b', format_id: BANNER, assets: { image } },
  ]);

  await buyer.update(id, { paused: true });
  await eventually(() => orders.get(id).revision === 2);
  assert.deepEqual(
    [orders.get(id).ids, orders.get(id).lineItems[0].isEnabled],
    [{ order: 7 }, false],
  );
  const report = await buyer.client.getMediaBuyDelivery({ media_buy_ids: [id] });
  assert.deepEqual([report.sandbox, report.aggregated_totals.spend], [undefined, 2]);
  assert.deepEqual(calls.at(-1).body.orders[0].ids, { order: 7 });
});

test('a raise that lands after the seller gave up on it does not undo a cancellation', async () => {
  let land;
  const { buyer, orders } = await httpSeller(
    (order, store) =>
      order.revision === 2 && !land ? new Promise(() => (land = store)) : undefined,
    { AD_SERVER_TIMEOUT_MS: '500', ADCP_OUTBOX_SPEED: '300' },
  );
  const { id, packageId } = await buyer.buy({ packages: [withCreative] });
  await buyer.update(id, { packages: [{ package_id: packageId, budget: 90_000 }] });
  await eventually(() => land);
  await buyer.update(id, { canceled: true });
  await eventually(() => orders.get(id)?.revision === 3);
  land();
  assert.equal(orders.get(id).lineItems[0].isEnabled, true);
  await eventually(() => orders.get(id).revision === 3 && !orders.get(id).lineItems[0].isEnabled);
});

test('the operator sees a failing order and why, and can push it', async () => {
  let isDown = true;
  const { buyer, orders, operator, calls } = await httpSeller(() => (isDown ? [502] : undefined));
  const { id } = await buyer.buy();
  await eventually(async () => new RegExp(`${id}[^]*answered 502`).test(await operator('outbox')));
  isDown = false;
  await operator('push');
  await eventually(
    async () => orders.has(id) && (await operator('outbox')) === 'Everything is in step.',
  );
  orders.clear();
  await operator('push', id);
  await eventually(() => orders.has(id));
  assert.ok(calls.every((call) => call.body.mediaBuyId === id));
});

test('a creative that many buys use is replaced in all, without waiting for the ad server', async () => {
  let isStalled = false;
  const { buyer, orders } = await httpSeller(async () => {
    if (isStalled) await eventually(() => !isStalled);
  });
  for (let count = 0; count < 45; count++) await buyer.buy({ packages: [withCreative] });
  isStalled = true;
  await buyer.sync([banner('a', { width: 200 })]);
  isStalled = false;
  const isNew = (order) =>
    order.revision === 2 && order.lineItems[0].creatives[0].assets.image.width === 200;
  await eventually(() => orders.size === 45 && [...orders.values()].every(isNew));
});

test('the check before the commit refuses a buy or a raise, but is not asked about a cut', async () => {
  let credit = 1500;
  const live = {
    putOrder: () => setTimeout(0),
    report: async () => [],
    async checkOrder({ lineItems }) {
      if (lineItems[0].package.budget > credit)
        throw new AdcpError('BUDGET_EXCEEDED', 'No credit.');
    },
  };
  const buyer = buyerOf((await sellerApart({ live })).server);
  await assert.rejects(buyer.order({ packages: [{ ...auction, budget: 2000 }] }), {
    code: 'BUDGET_EXCEEDED',
  });
  const { id, packageId } = await buyer.buy();
  const setBudget = (budget) => buyer.update(id, { packages: [{ package_id: packageId, budget }] });
  await assert.rejects(setBudget(2000), { code: 'BUDGET_EXCEEDED' });
  credit = 0;
  assert.equal((await setBudget(500)).total_budget, 500);
  assert.equal((await buyer.list({ status_filter: 'pending_creatives' })).media_buys.length, 1);
});

test('a simulated buy is flagged, and never reaches a real ad server that is set later', async () => {
  const { server, replica } = await sellerApart();
  const buyer = buyerOf(server);
  const { id, sandbox } = await buyer.buy();
  await server.close();

  const adServer = await endpoint();
  const later = buyerOf(replica({ AD_SERVER_URL: adServer.url }), buyer);
  const media_buy_ids = [id];
  const replies = [
    await later.update(id, { paused: true }),
    await later.list({ media_buy_ids }),
    await later.client.getMediaBuyDelivery({ media_buy_ids }),
  ];
  assert.deepEqual([sandbox, ...replies.map((reply) => reply.sandbox)], [true, true, true, true]);
  const real = await later.buy();
  const mixed = await later.list({ media_buy_ids: [id, real.id] });
  assert.match(mixed.errors[0].message, new RegExp(`are real: ${id}\\.$`));
  await eventually(() => adServer.calls.length > 0);
  assert.deepEqual(
    adServer.calls.map((call) => call.body.mediaBuyId),
    [real.id],
  );
});

test('on the simulator, only a sandbox deployment serves beyond loopback', async () => {
  const env = {
    PORT: '0',
    PUBLIC_URL: 'https://seller.example',
    ADCP_API_KEYS: `buyer:${'k'.repeat(32)}`,
  };
  await assert.rejects(startSeller({ env }).listen(), /ad server is simulated/);
  assert.match((await startSeller({ env, sandbox: true }).listen()).url, /^http/);
});

test('a buy that is saved while a changed creative is in review still gets that creative', async () => {
  const orders = new Map();
  const live = {
    putOrder: async (order) => void orders.set(order.mediaBuyId, order),
    report: async () => [],
  };
  let duringReview;
  const reviewCreative = async ({ creative_id }) => (
    creative_id === 'slow' && (await duringReview()),
    'approve'
  );
  const buyer = buyerOf((await sellerApart({ live, rules: { reviewCreative } })).server);
  await buyer.sync([banner('a')]);
  const ids = [];
  for (let count = 0; count < 25; count++)
    ids.push((await buyer.buy({ packages: [withCreative] })).id);
  duringReview = () => setTimeout(20).then(() => buyer.update(ids.sort().at(-1), { paused: true }));
  await buyer.sync([banner('a', { width: 200 }), banner('slow')]);
  await eventually(() =>
    ids.every((id) => orders.get(id)?.lineItems[0].creatives[0].assets.image.width === 200),
  );
});

test('buys from before the flag stay on the simulator if that is where they were', async () => {
  const { server, replica, state } = await sellerApart();
  const buyer = buyerOf(server);
  const [simulated, real] = [await buyer.buy(), await buyer.buy()];
  await server.close();
  await state.db.deleteFrom('simulated_orders').where('media_buy_id', '=', real.id).execute();
  await state.db
    .updateTable('media_buys')
    .set((row) => ({
      body: row.fn('replace', ['body', row.val('"simulated":true,'), row.val('')]),
    }))
    .execute();
  await state.db.deleteFrom('adcp_migrations').where('name', 'like', 'seller/008%').execute();
  await replica().start();

  const later = buyerOf(replica({ AD_SERVER_URL: (await endpoint()).url }), buyer);
  const flags = [simulated, real].map(
    async ({ id }) => (await later.list({ media_buy_ids: [id] })).sandbox,
  );
  assert.deepEqual(await Promise.all(flags), [true, undefined]);
});
