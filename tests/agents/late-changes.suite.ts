// What is reserved and approved stays right when time passes between an order and a change.
import assert from 'node:assert/strict';
import { approve, reviewApproval } from 'adcp-codegen/agents/buys/approvals';
import { refuse } from 'adcp-codegen/agents/base/errors';
import { test } from './harness.js';
import { day, during, item, price, refused, resize } from './market.js';
import { eventually } from './outside.js';
import { movableClock } from './real-seller.js';
import { daily, guaranteed, on, served, shop, summer } from './shop.js';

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
