// What is billed for a month stays right when reports and changes come late.
import assert from 'node:assert/strict';
import { approve } from 'adcp-codegen/agents/buys/approvals';
import { endBuy } from 'adcp-codegen/agents/buys/end';
import { lockBuy } from 'adcp-codegen/agents/buys/store';
import { test } from './harness.js';
import { item, resize } from './market.js';
import { movableClock, row } from './real-seller.js';
import { flat, guaranteed, noApproval, on, served, shop, summer, withFee, year } from './shop.js';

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
