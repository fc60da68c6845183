import assert from 'node:assert/strict';
import { flaggedDelivery } from 'adcp-codegen/agents/delivery/known';
import { test } from './harness.js';
import { isFinal32 } from './market.js';
import { endpoint, eventually, sellerApart } from './outside.js';
import {
  DAY_MS,
  HOUR_MS,
  movableClock,
  realSeller,
  row,
  withCreative,
  withProducts,
} from './real-seller.js';
import { auction, banner, buyerOf, reserved } from './support.js';

const midnight = Math.ceil(Date.now() / DAY_MS + 1) * DAY_MS;
const at = (days, hours = 0) => new Date(midnight + days * DAY_MS + hours * HOUR_MS).toISOString();
const reportsIn = (fields) =>
  withProducts((product) => ({
    reporting_capabilities: { ...product.reporting_capabilities, ...fields(product) },
  }));

async function subscriber() {
  const hook = await endpoint();
  const authentication = { schemes: ['Bearer'], credentials: 'c'.repeat(32) };
  // Moving the clock ends the lease of a webhook that is on its way, and it may then come twice.
  const results = () =>
    [...new Map(hook.calls.map(({ body }) => [body.idempotency_key, body.result])).values()].sort(
      (a, b) => a.sequence_number - b.sequence_number,
    );
  async function heard(count) {
    await eventually(() => results().length >= count);
    return results().map(({ notification_type: type, reporting_period, media_buy_deliveries }) => {
      return [type, reporting_period.start, media_buy_deliveries[0].totals.impressions];
    });
  }
  const reporting_webhook = { url: hook.url, authentication, reporting_frequency: 'daily' };
  return { reporting_webhook, heard, results };
}

/** An ad server's answer from `[time, impressions]` pairs, with no row where it has none. */
const answerFrom =
  (events, packageId) =>
  ({ period }) => {
    const own = events.filter(([time]) => time >= period.start && time < period.end);
    return [200, own.map(([, impressions]) => row(packageId, impressions, impressions / 10))];
  };

test('late figures are announced, sent when they come, and corrected; final waits for them', async (t) => {
  const moveTo = movableClock(t);
  const { adServer, running } = await realSeller();
  const { reporting_webhook, heard } = await subscriber();
  const { packageId } = await running({ start_time: at(0), end_time: at(3), reporting_webhook });
  const events = [];
  const answer = (adServer.report = answerFrom(events, packageId));

  moveTo(at(1));
  await heard(1);
  events.push([at(0, 5), 100]);
  moveTo(at(1, 1));
  await heard(2);
  events.push([at(0, 9), 20], [at(1, 5), 300]);
  moveTo(at(2));
  await heard(4);
  adServer.report = () => [503];
  moveTo(at(3));
  await heard(5);
  events.push([at(2, 5), 50]);
  adServer.report = answer;
  moveTo(at(3, 1));
  assert.deepEqual(await heard(6), [
    ['delayed', at(0), undefined],
    ['adjusted', at(0), 100],
    ['adjusted', at(0), 120],
    ['scheduled', at(1), 300],
    ['delayed', at(2), undefined],
    ['final', at(2), 50],
  ]);
});

test('a package that stays out of the reports for hours has delivered nothing', async (t) => {
  const moveTo = movableClock(t);
  const { running } = await realSeller();
  const { reporting_webhook, heard } = await subscriber();
  await running({ start_time: at(0), end_time: at(1), reporting_webhook });
  moveTo(at(1));
  await heard(1);
  moveTo(at(1, 7));
  assert.deepEqual((await heard(2))[1], ['final', at(0), 0]);
});

test('the final report waits for the stop, and covers what was served until then', async (t) => {
  const moveTo = movableClock(t);
  const { adServer, running, buyer, inStep, operator } = await realSeller();
  const { reporting_webhook, heard } = await subscriber();
  const { id, packageId } = await running({ start_time: at(0), reporting_webhook });
  adServer.report = answerFrom(
    [
      [at(0, 1), 10],
      [at(0, 4), 170],
    ],
    packageId,
  );
  moveTo(at(0, 2));
  await inStep(id);
  adServer.put = () => [503];
  await buyer.update(id, { canceled: true });
  await eventually(async () => /answered 503/.test(await operator('outbox')));
  moveTo(at(0, 5));
  assert.deepEqual(await heard(1), [['delayed', at(0), undefined]]);
  adServer.put = () => {};
  assert.deepEqual((await heard(2))[1], ['final', at(0), 180]);
  await eventually(async () =>
    /media_buy_delivery final {2}delivered/.test(await operator('webhooks', id)),
  );
});

test('a stop that lands while a report is being read still gets its final report', async (t) => {
  const moveTo = movableClock(t);
  const { adServer, running, buyer, inStep } = await realSeller();
  const { reporting_webhook, heard, results } = await subscriber();
  const { id, packageId } = await running({ start_time: at(0), reporting_webhook });
  const answer = (adServer.report = () => [200, [row(packageId, 10, 1)]]);
  moveTo(at(1));
  await heard(1);
  adServer.put = () => [503];
  await buyer.update(id, { canceled: true });
  moveTo(at(1, 5));
  await heard(2);

  adServer.report = async ({ period }) => {
    if (period.end === at(1)) {
      adServer.put = () => {};
      await inStep(id);
    }
    return answer();
  };
  moveTo(at(1, 6));
  await eventually(() => results().at(-1).notification_type === 'final');
});

test('a change does not put off the hourly reading of a buy', async (t) => {
  const moveTo = movableClock(t);
  const { running, buyer, inStep, calls } = await realSeller();
  moveTo(at(0, 0.25));
  const { id } = await running({ start_time: 'asap' });
  moveTo(at(0, 1.25));
  await buyer.update(id, { paused: true });
  await inStep(id);
  moveTo(at(0, 1.75));
  await eventually(() => calls.some(({ path }) => path === '/reports'));
});

test('reports that fall due together are read in few calls', async (t) => {
  const moveTo = movableClock(t);
  const { adServer, buyer, calls } = await realSeller();
  const { reporting_webhook, heard } = await subscriber();
  adServer.report = ({ orders }) => [200, orders.map((each) => row(`${each.mediaBuyId}_1`, 1, 1))];
  for (let count = 0; count < 30; count++)
    await buyer.buy({ start_time: at(0), reporting_webhook });
  moveTo(at(1));
  await heard(30);
  const asked = calls.filter(({ body }) => body.period?.start === at(0));
  assert.ok(asked.length < 10, `${asked.length} calls`);
});

test('while reports are down, a cut is done and buys are listed without snapshots', async () => {
  const { adServer, running, buyer } = await realSeller();
  const { id, packageId: package_id } = await running();
  adServer.report = () => [503];
  assert.equal(
    (await buyer.update(id, { packages: [{ package_id, budget: 500 }] })).total_budget,
    500,
  );
  const [item] = (await buyer.read(id, { include_snapshot: true })).packages;
  assert.deepEqual(
    [item.snapshot, item.snapshot_unavailable_reason],
    [undefined, 'SNAPSHOT_TEMPORARILY_UNAVAILABLE'],
  );
});

test("an ad server's rows are added up, its faults flagged, and what is unknown is not zero", async () => {
  const rules = reportsIn(() => ({
    expected_delay_minutes: 60,
    available_metrics: ['impressions', 'clicks'],
  }));
  const { adServer, running, buyer, state } = await realSeller({ rules });
  const { id, packageId } = await running();
  const pull = () => buyer.client.getMediaBuyDelivery({ media_buy_ids: [id] });
  const flags = async () =>
    (await flaggedDelivery(state, 9)).map((each) => [each.packageId, each.flag]);

  for (const [faulty, flag] of [
    [row('other', 5, 5), 'unknown_package'],
    [row(packageId, -1, 5), 'unreadable'],
  ]) {
    adServer.report = () => [200, [faulty]];
    const {
      aggregated_totals,
      media_buy_deliveries: [late],
    } = await pull();
    assert.deepEqual(
      [aggregated_totals, late.status, late.by_package],
      [undefined, 'reporting_delayed', []],
    );
    assert.deepEqual(await flags(), [[faulty.packageId, flag]]);
  }

  adServer.report = () => [
    200,
    [row(packageId, 10, 900, { finalizedAt: null }), row(packageId, 5, 500)],
  ];
  const [item] = (await pull()).media_buy_deliveries[0].by_package;
  assert.deepEqual([item.impressions, item.spend, item.is_final], [15, 1400, false]);
  assert.deepEqual(item.missing_metrics, [{ scope: 'standard', metric_id: 'clicks' }]);
  assert.deepEqual(await flags(), [[packageId, 'overspent']]);
  const { snapshot } = (await buyer.read(id, { include_snapshot: true })).packages[0];
  assert.ok(Math.abs(snapshot.staleness_seconds - 3600) < 60);
});

test('a guarantee that delivers next to nothing is flagged, with nobody asking', async (t) => {
  const moveTo = movableClock(t);
  const { adServer, buyer, operator, state, inStep } = await realSeller();
  const packages = [{ ...withCreative, ...reserved }];
  const { task_id } = await buyer.order({ packages, start_time: at(0) });
  const { lineItems } = await inStep(/mb_\w+/.exec(await operator('approve', task_id))[0]);
  adServer.report = () => [200, [row(lineItems[0].package.package_id, 250, 5)]];
  moveTo(at(4));
  const [{ flag }] = await eventually(
    async () => (await flaggedDelivery(state, 1)).length > 0 && flaggedDelivery(state, 1),
  );
  assert.equal(flag, 'under_delivering');
});

test("dates are those of the product's time zone, and are refused across zones", async (t) => {
  const moveTo = movableClock(t);
  const rules = reportsIn(({ product_id }) => ({
    timezone: product_id === 'open' ? 'Asia/Kolkata' : 'UTC',
  }));
  const { server, operator } = await sellerApart({ rules });
  const buyer = buyerOf(server);
  const { reporting_webhook, heard } = await subscriber();
  await buyer.sync([banner('a')]);
  const flight = { start_time: at(0, -5.5), end_time: at(10, -5.5) };
  const { id } = await buyer.buy({ ...flight, packages: [withCreative], reporting_webhook });
  await operator('approve', (await buyer.order({ ...flight, packages: [reserved] })).task_id);
  moveTo(at(2));

  const [start_date, end_date] = [at(0), at(1)].map((time) => time.slice(0, 10));
  const pull = (fields) => buyer.client.getMediaBuyDelivery({ start_date, end_date, ...fields });
  const day = await pull({ media_buy_ids: [id], include_package_daily_breakdown: true });
  assert.deepEqual(
    [day.reporting_period.start, day.reporting_period.end],
    [at(0, -5.5), at(1, -5.5)],
  );
  assert.equal(day.reporting_period.timezone, isFinal32 ? 'Asia/Kolkata' : undefined);
  const [{ daily_breakdown }] = day.media_buy_deliveries[0].by_package;
  assert.deepEqual(daily_breakdown, [{ date: start_date, impressions: 50_000, spend: 100 }]);
  assert.deepEqual(
    (await heard(2)).map(([, start]) => start),
    [at(0, -5.5), at(1, -5.5)],
  );
  await assert.rejects(pull({ status_filter: ['active', 'pending_creatives'] }), {
    code: 'VALIDATION_ERROR',
    message: /time zones/,
  });
  await assert.rejects(pull({ media_buy_ids: [id], end_date: start_date }), {
    code: 'VALIDATION_ERROR',
    message: /excluded/,
  });
});

test('a report over two currencies adds nothing up', async () => {
  const buyer = buyerOf((await sellerApart()).server);
  const euro = { ...auction, pricing_option_id: 'euro' };
  const media_buy_ids = [(await buyer.buy()).id, (await buyer.buy({ packages: [euro] })).id];
  const { aggregated_totals, media_buy_deliveries, errors, currency } =
    await buyer.client.getMediaBuyDelivery({ media_buy_ids });
  const currencies = media_buy_deliveries.map((each) => each.by_package[0].currency);
  assert.deepEqual(
    [aggregated_totals, currencies, errors[0].field],
    [undefined, ['USD', 'EUR'], 'currency'],
  );
  if (isFinal32) {
    const rows = media_buy_deliveries.map((each) => each.currency);
    assert.deepEqual([currency, rows], [undefined, currencies]);
  }
});
