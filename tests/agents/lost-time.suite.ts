// A package that does not serve for a while must get the rest of its goal in less time.
import assert from 'node:assert/strict';
import { pauseBuy, resumeBuy } from 'adcp-codegen/agents/buys/end';
import { readBuy } from 'adcp-codegen/agents/buys/store';
import { test } from './harness.js';
import { item, price, refused, resize } from './market.js';
import { movableClock } from './real-seller.js';
import { on, served, shop } from './shop.js';

const SOLD_OUT = 'PRODUCT_UNAVAILABLE';
const inventory = { video: { impressions_per_day: 1000 } };
const flight = (start) => ({ start_time: on(start), end_time: on('07-11') });
const order = (budget, more, start = '07-01') => ({
  ...flight(start),
  packages: [item('video', budget, more)],
});
const leftFrom = async (buyer, start) =>
  (await refused(buyer.buy(order(10_000, {}, start)), SOLD_OUT)).details.available_impressions;
const near = (count, expected) => assert.ok(Math.abs(count - expected) <= 1, `${count}`);

const pauses = {
  buy: (_buy, paused) => ({ paused }),
  package: (buy, paused) => resize(buy, { paused }),
};

for (const [what, pausing] of Object.entries(pauses)) {
  test(`a resumed ${what} takes what it missed out of the days that are left`, async (t) => {
    const moveTo = movableClock(t);
    const { acme } = await shop({ video: {} }, { inventory });
    const buy = await acme.buy(order(50, served));
    moveTo(on('07-03'));
    await acme.update(buy.id, pausing(buy, true));
    moveTo(on('07-04'));
    await acme.update(buy.id, resize(buy, 40));
    moveTo(on('07-06'));
    await acme.update(buy.id, pausing(buy, false));
    // Of 4,000, two days at 500 are delivered. The last five days have room for 5,000.
    near(await leftFrom(acme, '07-07'), (5000 - 3000) * (4 / 5));
  });

  test(`a ${what} is resumed only as far as it still fits`, async (t) => {
    const moveTo = movableClock(t);
    const { acme } = await shop({ video: {} }, { inventory });
    const buy = await acme.buy(order(100, served));
    for (const [time, paused] of [
      ['07-02T00:00', true],
      ['07-02T00:59', false],
      ['07-03T00:00', true],
    ]) {
      moveTo(on(time.slice(0, 5)).replace('T00:00', time.slice(5)));
      await acme.update(buy.id, pausing(buy, paused));
    }
    moveTo(on('07-06'));
    const { details } = await refused(acme.update(buy.id, pausing(buy, false)), SOLD_OUT);
    near(details.available_impressions, 5000);
    await acme.update(buy.id, resize(buy, 69));
    await acme.update(buy.id, pausing(buy, false));
  });
}

test("a late creative and the seller's resume are counted, and the staff hear if they do not fit", async (t) => {
  const moveTo = movableClock(t);
  const { acme, seller } = await shop({ video: {} }, { inventory });
  const put = t.mock.method(seller.outbox, 'put');
  const warnings = () => put.mock.calls.filter((call) => call.arguments[1].startsWith('oversold'));
  const buy = await acme.buy(order(40));
  const asSeller = (change) =>
    seller.transaction(async () => {
      const stored = await readBuy(seller, { callerId: acme.id, mediaBuyId: buy.id });
      await change(seller, stored, 'Unpaid.');
    });
  moveTo(on('07-06'));
  await acme.update(buy.id, resize(buy, served));
  near(await leftFrom(acme, '07-07'), 200 * 4);
  assert.equal(warnings().length, 0);

  await asSeller(pauseBuy);
  moveTo(on('07-09'));
  await asSeller(resumeBuy);
  assert.equal(await leftFrom(acme, '07-10'), 0);
  assert.equal(warnings().length, 1);
  assert.equal((await acme.read(buy.id)).status, 'active');
});

const withLateCreative = {
  'a cut': [{ budget: 90 }],
  'a raise': [{ budget: 101 }, SOLD_OUT],
  'a lower bid, which buys more': [{ bid_price: 15 }, SOLD_OUT],
};

for (const [what, [change, code]] of Object.entries(withLateCreative)) {
  test(`a late creative neither hinders nor excuses ${what}`, async (t) => {
    const moveTo = movableClock(t);
    for (const creative of [served, {}]) {
      moveTo(on('06-01'));
      const { acme } = await shop({ video: price({ floor_price: 1 }) }, { inventory });
      const buy = await acme.buy(order(100, { bid_price: 16 }));
      moveTo(on('07-08'));
      const update = acme.update(buy.id, resize(buy, { ...change, ...creative }));
      await (code ? refused(update, code) : update);
    }
  });
}
