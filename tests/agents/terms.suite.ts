import assert from 'node:assert/strict';
import { approve, reviewApproval } from 'adcp-codegen/agents/buys/approvals';
import { endBuy, pauseBuy, resumeBuy } from 'adcp-codegen/agents/buys/end';
import { readHistory } from 'adcp-codegen/agents/buys/history';
import { lockBuy, readBuy } from 'adcp-codegen/agents/buys/store';
import { creditOf } from 'adcp-codegen/agents/ledger/credit';
import { test } from './harness.js';
import { day, during, isFinal32, item, market, price, refused, resize } from './market.js';
import { eventually } from './outside.js';
import { movableClock, row } from './real-seller.js';

const guaranteed = { delivery_type: 'guaranteed' };
const inCountries = (...geo_countries) => ({ targeting_overlay: { geo_countries } });
const noApproval = { needsApproval: () => false };
const asStaff = (seller, buyer, { id }, work) =>
  seller.transaction(async () =>
    work(await lockBuy(seller, { callerId: buyer.id, mediaBuyId: id })),
  );

test('a lapsed price or a removed product takes no new money, and can still be cut', async () => {
  const shelf = { plain: price({ fixed_price: 6 }) };
  const acme = (await market(shelf)).buyer();
  const buy = await acme.buy({ packages: [item('plain', 500, inCountries('US', 'DE'))] });
  const more = [resize(buy, 1_000_000), { end_time: day(900) }, resize(buy, inCountries('FR'))];

  shelf.plain = price({ fixed_price: 60 });
  for (const change of more) await refused(acme.update(buy.id, change), 'REQUOTE_REQUIRED');
  const added = await acme.update(buy.id, { new_packages: [item('plain', 600)] });
  assert.equal(added.affected_packages[0].ext.pricing.fixed_price, 60);

  delete shelf.plain;
  for (const change of more) await refused(acme.update(buy.id, change), 'PRODUCT_UNAVAILABLE');
  const cut = await acme.update(buy.id, resize(buy, { budget: 400, ...inCountries('US') }));
  assert.equal(cut.affected_packages[0].ext.pricing.fixed_price, 6);
});

test('whatever takes more of an approved package waits for a person, and changes nothing till then', async () => {
  const { buyer, seller } = await market({ home: guaranteed, plain: {} });
  const acme = buyer();
  const home = item('home', 5000, { impressions: 250, ...inCountries('LU') });
  const order = { ...during(5, 15), packages: [home, item('home', 495_000), item('plain', 100)] };
  const buy = await approve(seller, (await acme.order(order)).task_id);
  const changes = [
    resize(buy, 499_000, 1000),
    resize(buy, { budget: 5000.01, impressions: 500_000 }, 494_999.99),
    resize(buy, { impressions: 500_000 }),
    resize(buy, { impressions: 0 }),
    resize(buy, inCountries('US')),
    { end_time: day(16) },
    { start_time: day(4) },
    { start_time: day(6) },
    { end_time: day(14) },
    { new_packages: [item('home', 100)] },
    resize(buy, 6000),
  ];
  const tasks = [];
  for (const change of changes) tasks.push(await acme.update(buy.id, change));
  assert.deepEqual(new Set(tasks.map((task) => task.status)), new Set(['submitted']));
  assert.equal((await acme.read(buy.id)).revision, 1);
  const statusOf = ({ task_id }) => acme.client.getTaskStatus({ task_id, include_result: true });
  assert.equal((await statusOf(tasks[0])).status, 'canceled');

  await acme.update(buy.id, { paused: true });
  const changed = await approve(seller, tasks.at(-1).task_id);
  assert.deepEqual([changed.paused, changed.lines[0].package.budget], [true, 6000]);
  assert.equal((await statusOf(tasks.at(-1))).result.affected_packages[0].budget, 6000);
  const [entry] = await readHistory(seller.db, changed, 1);
  assert.deepEqual(
    [entry.actor, entry.approvedBy, entry.changes],
    [acme.id, 'tester', [{ packageId: `${buy.id}_1`, field: 'budget', from: 5000, to: 6000 }]],
  );
  const [shown] = (await acme.read(buy.id, { include_history: 1 })).history;
  assert.equal(shown.summary, `Approved by the seller; ${buy.id}_1 budget: 5000 to 6000`);

  const overtaken = await acme.update(buy.id, resize(buy, 7000));
  assert.equal((await acme.update(buy.id, resize(buy, 4000, 495_000, 200))).total_budget, 499_200);
  await refused(approve(seller, overtaken.task_id), 'REFERENCE_NOT_FOUND');
});

test('a shorter guarantee waits only if it takes more of each day', async (t) => {
  const clicks = { ...guaranteed, ...price({ pricing_model: 'cpc', fixed_price: 1 }) };
  const { buyer, seller } = await market({ home: guaranteed, clicks });
  const acme = buyer();
  const book = async (id) =>
    approve(seller, (await acme.order({ ...during(1, 21), packages: [item(id, 2000)] })).task_id);
  const buys = [await book('home'), await book('clicks')];
  movableClock(t)(day(6));
  for (const buy of buys) {
    const halve = (budget) => acme.update(buy.id, { end_time: day(11), ...resize(buy, budget) });
    assert.equal((await halve(1100)).status, 'submitted');
    assert.equal((await halve(1000)).total_budget, 1000);
  }
});

test("a later build's buy can be stopped, and nothing else", async () => {
  const orders = [];
  const live = { putOrder: async (order) => void orders.push(order), report: async () => [] };
  const { buyer, seller, landed } = await market({ home: guaranteed, plain: {} }, { live });
  const acme = buyer();
  const buy = await acme.buy({ packages: [item('plain', 100), item('plain', 100)] });
  const { task_id } = await acme.order({ packages: [item('home', 100)] });
  await landed();
  for (const table of ['media_buys', 'approvals']) {
    const raised = (eb) => eb.fn('replace', ['body', eb.val('"format":1'), eb.val('"format":99')]);
    await seller.db.updateTable(table).set('body', raised).execute();
  }

  await refused(approve(seller, task_id), 'SERVICE_UNAVAILABLE');
  await seller.db.updateTable('adcp_tasks').set('task_type', 'later_tool').execute();
  await refused(acme.client.getTaskStatus({ task_id }), 'SERVICE_UNAVAILABLE');
  await refused(acme.client.listTasks({}), 'SERVICE_UNAVAILABLE');
  for (const change of [resize(buy, 200), { new_packages: [item('home', 100)] }])
    await refused(acme.update(buy.id, change), 'SERVICE_UNAVAILABLE');
  await acme.update(buy.id, { paused: true, ...resize(buy, { canceled: true }, { paused: true }) });
  await acme.update(buy.id, { canceled: true });
  await eventually(() => orders.at(-1).status === 'canceled');
  assert.equal((await readBuy(seller, { callerId: acme.id, mediaBuyId: buy.id })).format, 99);
});

test('the approver is told of a price that moved, and cannot book a product that is gone', async () => {
  const shelf = { home: guaranteed };
  const { buyer, seller } = await market(shelf);
  const { task_id } = await buyer().order({ packages: [item('home', 5000)] });
  const { token, warnings } = await reviewApproval(seller, task_id);
  assert.deepEqual(warnings, []);

  delete shelf.home;
  assert.match(
    (await refused(approve(seller, task_id), 'INVALID_STATE')).message,
    /no longer on sale/,
  );
  shelf.home = { ...guaranteed, ...price({ fixed_price: 20 }) };
  await refused(approve(seller, task_id, token), 'CONFLICT');
  const review = await reviewApproval(seller, task_id);
  assert.deepEqual(review.warnings, ['home was ordered at 10 USD, and that price is now 20 USD.']);
  assert.equal((await approve(seller, task_id, review.token)).lines[0].pricing.fixed_price, 10);
});

test('a waiting order says what happens next, names its like, and lapses', async (t) => {
  const { buyer } = await market({ home: guaranteed });
  const acme = buyer();
  const order = { ...during(20, 30), packages: [item('home', 5000)] };
  const [first, second] = [await acme.order(order), await acme.order(order)];
  assert.match(first.message, /decided by \d{4}-.*get_task_status.*update_media_buy/);
  assert.doesNotMatch(first.message, /like order/);
  assert.ok(second.message.includes(`already waits, as task ${first.task_id}`));

  movableClock(t)(day(9));
  const read = () => buyer({ id: acme.id }).client.getTaskStatus({ task_id: first.task_id });
  await eventually(async () => (await read()).status === 'failed');
});

test('a budget must pay for what a price by time, by point or flat reserves', async () => {
  const byTime = (fixed_price, parameters) =>
    price({ pricing_model: 'time', fixed_price, parameters });
  const acme = (
    await market({
      daily: byTime(2000, { time_unit: 'day', min_duration: 3, max_duration: 14 }),
      monthly: byTime(100, { time_unit: 'month' }),
      flat: price({ pricing_model: 'flat_rate', floor_price: 900 }),
      points: price({
        pricing_model: 'cpp',
        fixed_price: 50,
        parameters: { demographic: 'A', min_points: 20 },
      }),
    })
  ).buyer();
  const order = (id, budget, days, more) =>
    acme.buy({ ...days, packages: [item(id, budget, more)] });
  const least = async (call) => (await refused(call, 'BUDGET_TOO_LOW')).details.minimum_budget;
  await refused(order('daily', 1, during(1, 61)), 'INVALID_REQUEST');
  await refused(order('daily', 9000, during(1, 3)), 'INVALID_REQUEST');
  assert.equal(await least(order('daily', 1, during(1, 8))), 14_000);
  assert.equal(await least(order('flat', 950, {}, { bid_price: 1000 })), 1000);
  assert.equal(await least(order('points', 999)), 1000);
  const months = (start_time, end_time) => least(order('monthly', 1, { start_time, end_time }));
  assert.equal(await months('2091-07-01T00:00:00+02:00', '2091-09-01T00:00:00+02:00'), 200);
  assert.equal(await months('2091-02-01T00:00:00Z', '2091-03-10T00:00:00Z'), 200);
  assert.equal(await months('2091-02-01T00:00:00Z', '2091-03-01T00:00:00Z'), 100);

  const buy = await order('daily', 14_000, during(1, 8));
  assert.equal(await least(acme.update(buy.id, resize(buy, 10))), 14_000);
  assert.equal(await least(acme.update(buy.id, { end_time: day(9) })), 16_000);
  await acme.update(buy.id, { end_time: day(6), ...resize(buy, 10_000) });
});

test('a guarantee that is given up with too little notice has its fee recorded and shown', async () => {
  const policy = (cancellation_fee) => ({
    ...guaranteed,
    cancellation_policy: { notice_period: { interval: 30, unit: 'days' }, cancellation_fee },
  });
  const shelf = {
    full: policy({ type: 'full_commitment' }),
    half: policy({ type: 'percent_remaining', rate: 0.5 }),
    fixed: policy({ type: 'fixed_fee', amount: 250 }),
  };
  const { buyer, seller } = await market(shelf, { rules: noApproval });
  async function feeFor(id, days, ...changes) {
    const acme = buyer();
    const buy = await acme.buy({ ...days, packages: [item(id, 10_000)] });
    let reply;
    for (const change of changes)
      reply = await acme.update(buy.id, typeof change === 'function' ? change(buy) : change);
    const shown = await acme.read(buy.id);
    assert.deepEqual(shown.ext?.cancellation_fee, reply.ext?.cancellation_fee);
    const committed = (await creditOf(seller, acme.id)).at(0)?.committed ?? 0;
    return [shown.packages[0].ext.cancellation_fee?.amount, committed];
  }
  const [soon, cancel, cut] = [during(3, 103), { canceled: true }, (buy) => resize(buy, 6000)];
  assert.deepEqual(await feeFor('full', soon, cancel), [10_000, 10_000]);
  assert.deepEqual(await feeFor('full', during(32, 40), cancel), [undefined, 0]);
  assert.deepEqual(await feeFor('full', soon, { paused: true }), [undefined, 10_000]);
  assert.deepEqual(await feeFor('half', soon, cut), [2000, 8000]);
  assert.deepEqual(await feeFor('half', soon, cut, cancel), [5000, 5000]);
  assert.deepEqual(await feeFor('fixed', soon, (buy) => resize(buy, cancel)), [250, 250]);
  const shorten = (end, budget) => (buy) => ({ end_time: day(end), ...resize(buy, budget) });
  assert.deepEqual(await feeFor('half', soon, shorten(63, 6000)), [undefined, 6000]);
  assert.deepEqual(await feeFor('half', soon, shorten(13, 1000)), [4500, 5500]);

  const acme = buyer();
  const ours = await acme.buy({ ...soon, packages: [item('full', 10_000)] });
  await asStaff(seller, acme, ours, (buy) => endBuy(seller, buy, 'Sorry.'));
  assert.equal((await acme.read(ours.id)).ext, undefined);
});

test('a fee is never charged on what was delivered', async () => {
  const cancellation_policy = {
    notice_period: { interval: 1, unit: 'campaign' },
    cancellation_fee: { type: 'full_commitment' },
  };
  let rows = [];
  const live = { putOrder: async () => {}, report: async () => rows };
  const shelf = { full: { ...guaranteed, cancellation_policy } };
  const acme = (await market(shelf, { live, rules: noApproval })).buyer();
  const buy = await acme.buy({ packages: [item('full', 10_000)] });
  rows = [row(buy.packageId, 300_000, 3000)];
  await acme.update(buy.id, { canceled: true });
  await eventually(async () => (await acme.read(buy.id)).ext.cancellation_fee.amount === 7000);
});

test('an account that owes payment can cut and pause, and takes no more', async () => {
  const { buyer, operator, state } = await market({ plain: {} });
  const acme = buyer();
  const buy = await acme.buy({ packages: [item('plain', 5000)] });
  const { id } = await state.db.selectFrom('accounts').select('id').executeTakeFirst();
  await operator('account', id, 'payment_required');
  for (const change of [resize(buy, 1_000_000), { end_time: day(99) }])
    await refused(acme.update(buy.id, change), 'ACCOUNT_PAYMENT_REQUIRED');
  await acme.update(buy.id, { paused: true, ...resize(buy, 4000) });
});

test('amounts are whole minor units, and every fault of an order is told at once', async () => {
  const acme = (
    await market({ plain: {}, yen: price({ currency: 'JPY', fixed_price: 900 }) })
  ).buyer();
  for (const bad of [item('plain', 500.005), item('yen', 10.5), item('plain', 1e308)])
    await refused(acme.buy({ packages: [bad] }), 'INVALID_REQUEST');
  await refused(
    acme.buy({ packages: [item('plain', 5, { impressions: 1e308 })] }),
    'INVALID_REQUEST',
  );

  const packages = [item('none', 5), item('plain', 5, { impressions: 9000, ...inCountries('UK') })];
  const { issues } = await refused(acme.buy({ start_time: day(-3), packages }), 'INVALID_REQUEST');
  assert.deepEqual(
    issues.map(({ pointer }) => pointer),
    [
      '/start_time',
      '/packages/0/product_id',
      '/packages/1/impressions',
      '/packages/1/targeting_overlay/geo_countries/0',
    ],
  );
});

test('a reply makes plain a pause that the status hides, and targeting that is gone', async () => {
  const { buyer, seller } = await market({ plain: {} });
  const acme = buyer();
  const buy = await acme.buy({ packages: [item('plain', 100, inCountries('US'))] });
  const paused = await acme.update(buy.id, { paused: true });
  assert.deepEqual([paused.media_buy_status, paused.ext], ['pending_creatives', { paused: true }]);
  assert.match(paused.message, /is paused/);

  const emptied = await acme.update(buy.id, {
    paused: false,
    ...resize(buy, { targeting_overlay: isFinal32 ? { geo_countries: null } : {} }),
  });
  assert.match(emptied.message, /no longer has this targeting: geo_countries/);

  await asStaff(seller, acme, buy, (each) => pauseBuy(seller, each, 'Under review.'));
  await refused(acme.update(buy.id, { paused: false }), 'INVALID_STATE');
  await asStaff(seller, acme, buy, (each) => resumeBuy(seller, each));
  assert.equal((await acme.read(buy.id)).ext, undefined);
});
