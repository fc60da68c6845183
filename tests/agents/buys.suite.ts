import assert from 'node:assert/strict';
import { test } from './harness.js';
import type { CreateMediaBuyRequest } from '../generated/types/media-buy/create-media-buy-request.js';
import { auction, banner, buyerOf, inDays, keyed, reserved, startSeller } from './support.js';

const server = startSeller();
const withCreative = { ...auction, creative_assignments: [{ creative_id: 'a' }] };

test('a buy waits for a creative, runs, pauses and is canceled for good', async () => {
  const buyer = buyerOf(server);
  const { id, packageId, media_buy_status } = await buyer.buy();
  assert.equal(media_buy_status, 'pending_creatives');
  await buyer.sync([banner('a')], { assignments: [{ creative_id: 'a', package_id: packageId }] });
  assert.equal((await buyer.read(id)).status, 'active');
  await buyer.update(id, { paused: true });
  assert.equal((await buyer.read(id)).status, 'paused');
  await buyer.update(id, { paused: true });
  await buyer.update(id, { canceled: true });

  await assert.rejects(buyer.update(id, { paused: false }), { code: 'INVALID_STATE' });
  await assert.rejects(buyer.update(id, { canceled: true }), { code: 'NOT_CANCELLABLE' });
  const { history = [], packages } = await buyer.read(id, { include_history: 10 });
  assert.deepEqual(
    history.map(({ revision, action }) => `${revision} ${action}`),
    ['4 canceled', '3 paused', '2 updated_creatives', '1 created'],
  );
  assert.deepEqual(packages[0]?.creative_approvals, []);
});

test('an order that breaks a rule is refused, and the field is named', async () => {
  const buyer = buyerOf(server);
  const one = (fields: object) => ({ packages: [{ ...auction, ...fields }] });
  const refusals: [Partial<CreateMediaBuyRequest>, string, string][] = [
    [{ start_time: inDays(-1) }, 'INVALID_REQUEST', 'start_time'],
    [{ start_time: inDays(11) }, 'INVALID_REQUEST', 'end_time'],
    [one({ product_id: 'none' }), 'PRODUCT_NOT_FOUND', 'packages[0].product_id'],
    [one({ pricing_option_id: 'none' }), 'INVALID_REQUEST', 'packages[0].pricing_option_id'],
    [one({ bid_price: 1.99 }), 'INVALID_REQUEST', 'packages[0].bid_price'],
    [one({ end_time: inDays(11) }), 'INVALID_REQUEST', 'packages[0].end_time'],
    [one({ ...reserved, budget: 2499 }), 'BUDGET_TOO_LOW', 'packages[0].budget'],
    [one({ ...reserved, impressions: 250_001 }), 'BUDGET_TOO_LOW', 'packages[0].impressions'],
    [{ total_budget: { amount: 999, currency: 'USD' } }, 'INVALID_REQUEST', 'total_budget'],
    [{ total_budget: { amount: 1000, currency: 'EUR' } }, 'INVALID_REQUEST', 'total_budget'],
    [one({ product_id: 'expired' }), 'PRODUCT_EXPIRED', 'packages[0].product_id'],
    [one({ format_kind: 'html5' }), 'UNSUPPORTED_FEATURE', 'packages[0].format_kind'],
    [
      one({ targeting_overlay: { audience_include: ['x'] } }),
      'UNSUPPORTED_FEATURE',
      'packages[0].targeting_overlay.audience_include',
    ],
    [
      { packages: [auction, { ...auction, pricing_option_id: 'euro' }] },
      'INVALID_REQUEST',
      'packages[1].pricing_option_id',
    ],
  ];
  for (const [fields, code, field] of refusals) {
    await assert.rejects(buyer.order(fields), { code, field });
  }
  assert.deepEqual((await buyer.list({ status_filter: 'pending_creatives' })).media_buys, []);
});

test('updates on two replicas at once lose nothing, and one revision has one winner', async () => {
  const buyer = buyerOf(server);
  const replicas = [buyer, buyerOf(startSeller(), buyer)];
  const { id, packages } = await buyer.buy({ packages: Array.from({ length: 8 }, () => auction) });
  await Promise.all(
    packages.map(({ package_id }, index) =>
      replicas[index % 2]!.update(id, { packages: [{ package_id, budget: 2000 }] }),
    ),
  );
  const { revision, total_budget } = await buyer.read(id);
  assert.deepEqual([revision, total_budget], [9, 16_000]);

  const race = await Promise.allSettled(
    replicas.map((each, index) => each.update(id, { revision, end_time: inDays(20 + index) })),
  );
  const losers = race.flatMap((each) => (each.status === 'rejected' ? [each.reason.code] : []));
  assert.deepEqual(losers, ['CONFLICT']);
});

test('neither another buyer nor another account can see or change a buy', async () => {
  const owner = buyerOf(server);
  const { id, packageId } = await owner.buy();
  const account = { brand: { domain: 'other.example' }, operator: 'agency.example' };
  for (const other of [buyerOf(server), buyerOf(server, { id: owner.id, account })]) {
    assert.equal(await other.read(id), undefined);
    assert.deepEqual((await other.list({ status_filter: 'pending_creatives' })).media_buys, []);
    await assert.rejects(other.update(id, { canceled: true }), { code: 'MEDIA_BUY_NOT_FOUND' });
    const assignments = [{ creative_id: 'a', package_id: packageId }];
    assert.equal((await other.sync([banner('a')], { assignments }))[0]?.assigned_to, undefined);
  }
  assert.equal((await owner.read(id)).revision, 1);
});

test('pages hold every buy once, across statuses', async () => {
  const buyer = buyerOf(server);
  const ids = [];
  for (let index = 0; index < 7; index++) ids.push((await buyer.buy()).id);
  for (const id of ids.slice(2, 5)) await buyer.update(id, { canceled: true });

  const seen = [];
  let cursor: string | undefined;
  do {
    const page = await buyer.list({
      status_filter: ['canceled', 'pending_creatives'],
      pagination: { max_results: 2, cursor },
    });
    seen.push(...page.media_buys.map((buy) => buy.media_buy_id));
    cursor = page.pagination?.cursor;
  } while (cursor);
  assert.deepEqual(seen.sort(), ids.sort());
});

test('the clock starts a buy, spends its budget and completes it', async (t) => {
  const buyer = buyerOf(server);
  await buyer.sync([banner('a')]);
  const started = Date.now();
  t.mock.timers.enable({ apis: ['Date'], now: started });
  const { id, packageId } = await buyer.buy({
    start_time: inDays(1),
    end_time: inDays(5),
    packages: [withCreative],
  });

  const expected = [
    [0, 'pending_start', 0],
    [2, 'active', 250],
    [6, 'completed', 1000],
  ] as const;
  for (const [day, status_filter, spend] of expected) {
    t.mock.timers.setTime(started + day * 86_400_000);
    const report = await buyer.client.getMediaBuyDelivery({ status_filter });
    const [delivery] = report.media_buy_deliveries;
    assert.deepEqual([delivery?.media_buy_id, Math.round(delivery!.totals.spend)], [id, spend]);
    if (status_filter !== 'active') continue;
    const packages = [{ package_id: packageId, budget: 200 }];
    await assert.rejects(buyer.update(id, { packages }), { code: 'BUDGET_TOO_LOW' });
  }
  assert.deepEqual((await buyer.list()).media_buys, []);
});

test('feedback must name a buy of the caller', async () => {
  const buyer = buyerOf(server);
  const feedback = keyed({
    media_buy_id: (await buyer.buy()).id,
    measurement_period: { start: inDays(-1), end: inDays(0) },
    performance_index: 1.2,
  });
  assert.equal((await buyer.client.providePerformanceFeedback(feedback)).success, true);
  await assert.rejects(buyerOf(server).client.providePerformanceFeedback(feedback), {
    code: 'MEDIA_BUY_NOT_FOUND',
  });
});

test('a product that has expired is not offered', async () => {
  const { products = [] } = await buyerOf(server).client.getProducts({ buying_mode: 'wholesale' });
  assert.deepEqual(
    products.map((product) => product.product_id),
    ['open', 'reserved'],
  );
});

test('a package may start now in a buy that starts as soon as possible', async () => {
  const buyer = buyerOf(server);
  const packages = [{ ...auction, start_time: new Date(Date.now() - 1000).toISOString() }];
  const buy = await buyer.read((await buyer.buy({ packages })).id);
  assert.equal(buy.packages[0]?.start_time, buy.start_time);
  await assert.rejects(buyer.order({ packages, start_time: inDays(1) }), {
    field: 'packages[0].start_time',
  });
});
