// What is owed and reserved stays right when time passes between an order, a change and a bill.
import assert from 'node:assert/strict';
import { approve, reviewApproval } from 'adcp-codegen/agents/buys/approvals';
import { endBuy } from 'adcp-codegen/agents/buys/end';
import { lockBuy } from 'adcp-codegen/agents/buys/store';
import { invoiceLines } from 'adcp-codegen/agents/invoices/lines';
import { refuse } from 'adcp-codegen/agents/base/errors';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { catalogue } from './catalogue.js';
import { test } from './harness.js';
import { day, during, item, market, price, refused, resize } from './market.js';
import { eventually } from './outside.js';
import { movableClock, row } from './real-seller.js';
import { banner } from './support.js';

const year = new Date().getUTCFullYear() + 1;
const on = (date) => `${year}-${date}T00:00:00.000Z`;
const summer = { start_time: on('07-20'), end_time: on('09-07') };
const guaranteed = { delivery_type: 'guaranteed' };
const noApproval = { needsApproval: () => false };
const served = { creative_assignments: [{ creative_id: 'a' }] };
const flat = price({ pricing_model: 'flat_rate', fixed_price: 4900 });
const daily = price({ pricing_model: 'time', fixed_price: 100, parameters: { time_unit: 'day' } });
const withFee = (cancellation_fee) => ({
  ...guaranteed,
  cancellation_policy: { notice_period: { interval: 30, unit: 'days' }, cancellation_fee },
});

async function shop(shelf, options) {
  const started = await market(shelf, options);
  const acme = started.buyer();
  await acme.sync([banner('a')]);
  const billed = async (month, key = 'total') => {
    const { lines } = await invoiceLines(started.seller, `${year}-${month}`);
    return lines.reduce((total, line) => total + line[key], 0);
  };
  const landed = () =>
    eventually(
      async () => (await started.seller.outbox.list({ kind: 'ad_server_order' })).length === 0,
    );
  return { ...started, acme, billed, landed };
}

test('a package that joins a running buy takes, and pays for, only the time that is left', async (t) => {
  const moveTo = movableClock(t);
  const inventory = { video: { impressions_per_day: 1000 } };
  const { acme } = await shop({ plain: {}, video: {}, daily }, { inventory });
  const buy = await acme.buy({ ...summer, packages: [item('plain', 100, served)] });
  moveTo(on('09-05'));
  const add = (...more) => acme.update(buy.id, { new_packages: [item(...more)] });
  await refused(add('video', 490), 'PRODUCT_UNAVAILABLE');
  await add('video', 19);
  await add('daily', 200);
});

test('a package that is counted by impressions cannot give up its goal', async () => {
  const shelf = { clicks: price({ pricing_model: 'cpc', fixed_price: 1 }) };
  const { acme } = await shop(shelf, { inventory: { clicks: { impressions_per_day: 1000 } } });
  const packages = [item('clicks', 100, { impressions: 1000 })];
  const buy = await acme.buy({ ...during(1, 2), packages });
  await refused(acme.update(buy.id, resize(buy, { impressions: 0 })), 'INVALID_REQUEST');
});

test('a later start gives up the days within the notice period, and owes their fee', async () => {
  const shelf = { firm: withFee({ type: 'full_commitment' }) };
  const { acme } = await shop(shelf, { rules: noApproval });
  const buy = await acme.buy({ ...during(3, 103), packages: [item('firm', 10_000)] });
  const moved = await acme.update(buy.id, { start_time: day(33), ...resize(buy, 7000) });
  assert.equal(moved.ext?.cancellation_fee.amount, 3000);
});

test('figures from before a stop free no credit', async () => {
  let rows = [];
  const live = { putOrder: async () => {}, report: async () => rows };
  const [{ reporting_capabilities: usual }] = prepareCatalogue(catalogue).products;
  const plain = { reporting_capabilities: { ...usual, expected_delay_minutes: 60 } };
  const { acme, credit, landed } = await shop({ plain }, { live });
  await credit(acme, '10000', 'USD');
  const order = (budget) => acme.buy({ packages: [item('plain', budget, served)] });
  const first = await order(10_000);
  await landed();
  rows = [row(first.packageId, 0, 0, { asOf: new Date().toISOString() })];
  await acme.update(first.id, { canceled: true });
  await landed();
  await refused(order(100), 'BUDGET_EXCEEDED');
  rows = [row(first.packageId, 900_000, 9000, { asOf: new Date().toISOString() })];
  assert.equal((await refused(order(1001), 'BUDGET_EXCEEDED')).details.available_credit, 1000);
});

test('a cut frees no credit until the ad server has it, and its figures reach that moment', async () => {
  let [isDown, asOf, spend] = [false, () => new Date().toISOString(), 1000];
  const live = {
    putOrder: async () => assert.ok(!isDown),
    report: async ([{ mediaBuyId }]) => [row(`${mediaBuyId}_1`, 1, spend, { asOf: asOf() })],
  };
  const { acme, credit, landed } = await shop({ plain: {} }, { live });
  await credit(acme, '10000', 'USD');
  const order = (budget) => acme.buy({ packages: [item('plain', budget, served)] });
  const left = async () => (await refused(order(9999), 'BUDGET_EXCEEDED')).details.available_credit;
  const first = await order(10_000);
  await landed();
  isDown = true;
  await acme.update(first.id, resize(first, 2000));
  assert.equal(await left(), 0);

  const [current, early] = [asOf, new Date(Date.now() - 1).toISOString()];
  [isDown, asOf] = [false, () => early];
  await landed();
  assert.equal(await left(), 0);
  [asOf, spend] = [current, 3000];
  assert.equal(await left(), 7000);
});

test('a late approval counts impressions, and bills days, over the time that is left', async (t) => {
  const moveTo = movableClock(t);
  const inventory = { video: { impressions_per_day: 1000 } };
  const shelf = { video: guaranteed, daily: { ...daily, ...guaranteed } };
  const { acme, seller, billed } = await shop(shelf, { inventory });
  moveTo(on('07-01'));
  const flight = { start_time: on('07-02'), end_time: on('07-12') };
  const ask = async (...fields) =>
    (await acme.order({ ...flight, packages: [item(...fields)] })).task_id;
  const [large, small, byDay] = [
    await ask('video', 55),
    await ask('video', 10),
    await ask('daily', 1000),
  ];
  const running = await approve(seller, await ask('video', 10));
  const raise = await acme.update(running.id, resize(running, 20));

  moveTo(on('07-07'));
  assert.match((await reviewApproval(seller, large)).warnings[0], /impressions left/);
  await refused(approve(seller, large), 'PRODUCT_UNAVAILABLE');
  await approve(seller, small);
  // Its 2,000 impressions were held at 200 a day. Now 1,500 are due in five days.
  await refused(approve(seller, raise.task_id), 'PRODUCT_UNAVAILABLE');
  await approve(seller, byDay);
  moveTo(on('08-01'));
  assert.equal(await billed('07'), 500);
});

test('a refused change leaves no cut that the old flight is not paid by', async () => {
  const putOrder = async ({ lineItems }) =>
    lineItems[0].flight.end === day(8) || refuse('POLICY_VIOLATION', 'No.');
  const { acme, landed } = await shop({ daily }, { live: { putOrder, report: async () => [] } });
  const buy = await acme.buy({ ...during(1, 8), packages: [item('daily', 700)] });
  await landed();
  await acme.update(buy.id, { end_time: day(3), ...resize(buy, 200) });
  await eventually(async () => (await acme.read(buy.id)).end_time === day(8));
  assert.equal((await acme.read(buy.id)).total_budget, 700);
});

test('a stop lands though the ad server keeps failing on an earlier change', async () => {
  let held;
  const putOrder = async (order) => {
    if (order.lineItems[0].package.budget > 100) throw new Error('It crashed.');
    held = order;
  };
  const live = { putOrder, report: async () => [] };
  const { acme, landed } = await shop({ plain: {} }, { live });
  const buy = await acme.buy({ packages: [item('plain', 100, served)] });
  await landed();
  await acme.update(buy.id, resize(buy, 200));
  await acme.update(buy.id, { paused: true });
  await eventually(() => !held.lineItems[0].isEnabled);
  await acme.update(buy.id, { canceled: true });
  await landed();
  assert.equal(held.status, 'canceled');
});

test('a change is not approved once the buy has ended, begun or spent what it would move', async (t) => {
  const moveTo = movableClock(t);
  const { acme, seller } = await shop({ home: guaranteed });
  const packages = [item('home', 1000, served), item('home', 1000, served)];
  const ask = async (change) => {
    const buy = await approve(seller, (await acme.order({ ...during(2, 4), packages })).task_id);
    return (await acme.update(buy.id, change(buy))).task_id;
  };
  const longer = await ask(() => ({ end_time: day(9) }));
  const shifted = await ask(() => during(5, 7));
  const moved = await ask((buy) => resize(buy, 100, 1900));
  const halved = `${day(2).slice(0, 10)}T12:00:00Z`;
  const shorter = await ask((buy) => resize(buy, { end_time: halved, impressions: 1 }, 1100));

  moveTo(day(3));
  assert.match((await refused(approve(seller, shifted), 'INVALID_STATE')).message, /started/);
  assert.match((await refused(approve(seller, moved), 'INVALID_STATE')).message, /spent/);
  assert.match((await refused(approve(seller, shorter), 'INVALID_STATE')).message, /run past/);
  moveTo(day(5));
  assert.match((await refused(approve(seller, longer), 'INVALID_STATE')).message, /completed/);
});

test('what was delivered before a cut is billed, though it was reported after it', async (t) => {
  const moveTo = movableClock(t);
  let rows = [];
  const live = { putOrder: async () => {}, report: async () => rows };
  const { acme, billed } = await shop({ plain: {} }, { live });
  const buy = await acme.buy({ ...summer, packages: [item('plain', 10_000, served)] });
  moveTo(on('07-22'));
  await acme.update(buy.id, resize(buy, 100));
  moveTo(on('08-01'));
  const spent = (date, spend) => ({ date: `${year}-${date}`, impressions: 1, spend });
  rows = [row(buy.packageId, 2, 9500, { daily: [spent('07-21', 9000), spent('07-25', 500)] })];
  await acme.client.getMediaBuyDelivery({ media_buy_ids: [buy.id] });
  assert.equal(await billed('07'), 9000);
});

test('a later change leaves a billed month as it was, and the months add up', async (t) => {
  const moveTo = movableClock(t);
  const shelf = { flat, firm: withFee({ type: 'percent_remaining', rate: 0.5 }) };
  const { acme, billed } = await shop(shelf, { rules: noApproval });
  const longer = await acme.buy({ ...summer, packages: [item('flat', 4900)] });
  const cut = await acme.buy({ ...summer, packages: [item('firm', 10_000)] });
  moveTo(on('07-10'));
  await acme.update(cut.id, resize(cut, 6000));
  moveTo(on('08-05'));
  const july = async () => [await billed('07', 'media'), await billed('07', 'fee')];
  assert.deepEqual(await july(), [1200, 2000]);

  await acme.update(longer.id, { end_time: on('10-26') });
  await acme.update(cut.id, { canceled: true });
  moveTo(on('11-01'));
  assert.deepEqual(await july(), [1200, 2000]);
  assert.equal(await billed('08', 'fee'), 3000);
  const later = await Promise.all(['08', '09', '10'].map((month) => billed(month, 'media')));
  assert.deepEqual(later, [950, 1500, 1250]);
});

test('a flat rate is billed whole if it is approved late, and not at all if it is rejected', async (t) => {
  const moveTo = movableClock(t);
  const { acme, seller, billed } = await shop({ flat, home: { ...flat, ...guaranteed } });
  moveTo(on('07-27'));
  const order = (id) => ({ ...summer, start_time: on('07-28'), packages: [item(id, 4900)] });
  const { task_id } = await acme.order(order('home'));
  const { id } = await acme.buy(order('flat'));
  moveTo(on('07-30'));
  await seller.transaction(async () =>
    endBuy(seller, await lockBuy(seller, { callerId: acme.id, mediaBuyId: id }), 'No.'),
  );
  moveTo(`${year}-08-02T12:00:00Z`);
  await approve(seller, task_id);
  moveTo(on('10-01'));
  const months = await Promise.all(['07', '08', '09'].map((month) => billed(month)));
  assert.deepEqual(months, [0, 4071.83, 828.17]);
});

test('a package that joins a buy which still lacks creatives has only the time that is left', async (t) => {
  const moveTo = movableClock(t);
  const inventory = { video: { impressions_per_day: 1000 } };
  const { acme } = await shop({ plain: {}, video: {} }, { inventory });
  const buy = await acme.buy({ ...summer, packages: [item('plain', 100)] });
  moveTo(on('09-05'));
  const add = (budget) => acme.update(buy.id, { new_packages: [item('video', budget)] });
  await refused(add(490), 'PRODUCT_UNAVAILABLE');
  await add(19);
  await acme.update(buy.id, { start_time: on('10-01'), end_time: on('10-03') });
});

async function firmShop(terms = {}) {
  const firm = { ...withFee({ type: 'full_commitment' }), ...terms };
  const started = await shop({ firm, plain: {} }, { rules: noApproval });
  const feeAfter = async (buy, change) =>
    (await started.acme.update(buy.id, change)).ext?.cancellation_fee?.amount ?? 0;
  return { ...started, feeAfter };
}

test('a first goal below what the budget buys is a cut, and dropping a goal is none', async () => {
  const { acme, feeAfter } = await firmShop();
  const order = (more) => acme.buy({ ...during(3, 13), packages: [item('firm', 10_000, more)] });
  const [open, promised] = [await order(), await order({ impressions: 1_000_000 })];
  const fees = [
    await feeAfter(open, resize(open, { impressions: 1_000_000 })),
    await feeAfter(open, resize(open, { impressions: 0 })),
    await feeAfter(open, resize(open, { impressions: 1000 })),
    await feeAfter(promised, resize(promised, { impressions: 0 })),
  ];
  assert.deepEqual(fees, [0, 0, 9990, 0]);
});

test('the fee for a flat rate is on its price, whatever the budget', async () => {
  const { acme, feeAfter } = await firmShop(flat);
  const buy = await acme.buy({ ...during(3, 13), packages: [item('firm', 10_000)] });
  const fees = [await feeAfter(buy, resize(buy, 6000)), await feeAfter(buy, { canceled: true })];
  assert.deepEqual(fees, [0, 4900]);
});

test('the days after the notice period are free to give up, even after a cut that was not', async () => {
  const { acme, feeAfter } = await firmShop();
  const buy = await acme.buy({ ...during(3, 103), packages: [item('firm', 10_000)] });
  assert.equal(await feeAfter(buy, resize(buy, 9000)), 1000);
  assert.equal(await feeAfter(buy, { end_time: day(53), ...resize(buy, 4500) }), 1000);
  assert.equal(await feeAfter(buy, { canceled: true }), 5500);
});

test('a package that has run to its end owes no more when its buy is canceled', async (t) => {
  const moveTo = movableClock(t);
  const { acme, feeAfter } = await firmShop();
  const packages = [item('firm', 10_000, { end_time: day(5) }), item('plain', 100)];
  const buy = await acme.buy({ ...during(3, 13), packages });
  assert.equal(await feeAfter(buy, resize(buy, 9000)), 1000);
  moveTo(day(6));
  assert.equal(await feeAfter(buy, resize(buy, 8000)), 1000);
  assert.equal(await feeAfter(buy, { canceled: true }), 1000);
});

test('overspend that is not billed takes no credit', async () => {
  const asOf = () => new Date().toISOString();
  const report = async ([{ mediaBuyId }]) => [row(`${mediaBuyId}_1`, 1, 1400, { asOf: asOf() })];
  const live = { putOrder: async () => {}, report };
  const { acme, credit, landed } = await shop({ plain: {} }, { live });
  await credit(acme, '2000', 'USD');
  const order = (budget) => acme.buy({ packages: [item('plain', budget, served)] });
  const first = await order(1000);
  await landed();
  await acme.update(first.id, { canceled: true });
  await landed();
  assert.equal((await refused(order(1001), 'BUDGET_EXCEEDED')).details.available_credit, 1000);
});

test('delivery that a report gives no day for stays in the month in which it was billed', async (t) => {
  const moveTo = movableClock(t);
  let rows = [];
  const live = { putOrder: async () => {}, report: async () => rows };
  const { acme, billed } = await shop({ plain: {} }, { live });
  const buy = await acme.buy({ ...summer, packages: [item('plain', 10_000, served)] });
  const spent = (date, spend) => ({ date: `${year}-${date}`, impressions: spend, spend });
  const monthsAfter = async (date, total, ...daily) => {
    moveTo(`${year}-${date}T18:00:00Z`);
    rows = [row(buy.packageId, total, total, { daily })];
    await acme.client.getMediaBuyDelivery({ media_buy_ids: [buy.id] });
    return [await billed('07'), await billed('08'), await billed('07', 'impressions')];
  };
  const [july, august] = [spent('07-21', 600), spent('08-02', 50)];
  assert.deepEqual(await monthsAfter('07-30', 1000, july), [1000, 0, 1000]);
  assert.deepEqual(await monthsAfter('08-05', 1070, july, august), [1000, 70, 1000]);
  // The ad server now lists only its latest days.
  assert.deepEqual(await monthsAfter('08-25', 1070, august), [1000, 70, 1000]);
  assert.deepEqual(await monthsAfter('08-26', 1070, july, spent('08-02', 470)), [600, 470, 600]);
});

test('an approval does not lift a pause that the buyer has asked for since', async () => {
  const { acme, seller } = await shop({ home: guaranteed });
  const packages = [item('home', 1000, { ...served, paused: true })];
  const order = await acme.order({ ...during(2, 4), paused: true, packages });
  const buy = await approve(seller, order.task_id);
  const ofBuy = (paused, budget) => ({ paused, ...resize(buy, { budget }) });
  const ofPackage = (paused, budget) => resize(buy, { paused, budget });
  for (const change of [ofBuy, ofPackage]) {
    const { task_id } = await acme.update(buy.id, change(false, 2000));
    await acme.update(buy.id, change(true, undefined));
    await refused(approve(seller, task_id), 'REFERENCE_NOT_FOUND');
  }
  const { task_id } = await acme.update(buy.id, ofPackage(false, 2000));
  await acme.update(buy.id, { paused: true });
  assert.equal((await approve(seller, task_id)).paused, true);
});

test('a lower bid on a guarantee takes more impressions, so it waits for approval', async () => {
  const { acme, seller } = await shop({ home: { ...guaranteed, ...price({ floor_price: 1 }) } });
  const packages = [item('home', 1000, { bid_price: 10 })];
  const buy = await approve(seller, (await acme.order({ ...during(2, 4), packages })).task_id);
  const bid = (bid_price) => acme.update(buy.id, resize(buy, { bid_price }));
  assert.equal((await bid(20)).task_id, undefined);
  assert.equal((await bid(1)).status, 'submitted');
});

test('an amount with a point between its thousands is refused, not read as a small one', async () => {
  const { acme, credit, paid } = await shop({ plain: {} });
  await refused(credit(acme, '20.000', 'EUR'), 'INVALID_REQUEST');
  await refused(paid(acme, '1.250', 'USD'), 'INVALID_REQUEST');
  assert.match(await credit(acme, '20.50', 'EUR'), /20\.50 EUR/);
});
