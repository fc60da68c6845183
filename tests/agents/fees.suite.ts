// What a buyer owes for giving up a guarantee at short notice.
import assert from 'node:assert/strict';
import { test } from './harness.js';
import { day, during, item, resize } from './market.js';
import { movableClock } from './real-seller.js';
import { flat, noApproval, shop, withFee } from './shop.js';

test('a later start gives up the days within the notice period, and owes their fee', async () => {
  const shelf = { firm: withFee({ type: 'full_commitment' }) };
  const { acme } = await shop(shelf, { rules: noApproval });
  const buy = await acme.buy({ ...during(3, 103), packages: [item('firm', 10_000)] });
  const moved = await acme.update(buy.id, { start_time: day(33), ...resize(buy, 7000) });
  assert.equal(moved.ext?.cancellation_fee.amount, 3000);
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
