import assert from 'node:assert/strict';
import { AdcpError } from 'adcp-codegen/runtime';
import { approve, reject } from 'adcp-codegen/agents/buys/approvals';
import { splitMoney, sumMoney, toMinor } from 'adcp-codegen/agents/base/money';
import { creditOf } from 'adcp-codegen/agents/ledger/credit';
import { stretchesOf } from 'adcp-codegen/agents/ledger/load';
import { test } from './harness.js';
import { day, during, item, market, refused, resize, successes } from './market.js';
import { movableClock, row } from './real-seller.js';
import { served } from './shop.js';
import { banner, brand, buyerOf } from './support.js';

const sponsorship = { delivery_type: 'guaranteed', exclusivity: 'exclusive' };
const week = { ...during(10, 17), packages: [item('solo', 5000)] };
const SOLD_OUT = 'PRODUCT_UNAVAILABLE';
const NO_CREDIT = 'BUDGET_EXCEEDED';

function randomFrom(seed) {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

test('50 orders at once for one slot, over two replicas, book exactly one', async () => {
  const { server, replica, state } = await market({ solo: { exclusivity: 'exclusive' } });
  const servers = [server, await replica()];
  await servers[1].start();
  const orders = Array.from({ length: 50 }, (_, index) => buyerOf(servers[index % 2]).buy(week));
  assert.equal(await successes(orders, SOLD_OUT), 1);
  assert.equal((await state.db.selectFrom('media_buys').select('id').execute()).length, 1);
});

test('a waiting order holds its slot until it is rejected, withdrawn or lapses', async (t) => {
  const { buyer, seller } = await market({ solo: sponsorship });
  const [first, second] = [buyer(), buyer()];
  const { task_id } = await first.order(week);
  const { details } = await refused(second.order({ ...week, ...during(8, 12) }), SOLD_OUT);
  assert.deepEqual(details.free_periods, [during(8, 10), { start_time: day(17) }]);
  await second.order({ ...week, ...during(17, 20) });

  await reject(seller, task_id, 'No.');
  const again = await second.order(week);
  await refused(first.update(again.task_id, { canceled: true }), 'MEDIA_BUY_NOT_FOUND');
  assert.equal(
    (await second.update(again.task_id, { canceled: true })).media_buy_status,
    'canceled',
  );
  assert.equal((await second.client.getTaskStatus({ task_id: again.task_id })).status, 'canceled');

  const last = await first.order(week);
  movableClock(t)(day(9));
  await assert.rejects(approve(seller, last.task_id), /held only until|No buy is waiting/);
  await approve(seller, (await second.order(week)).task_id);
  await refused(first.order(week), SOLD_OUT);
});

test('impressions are counted by the day, and a refusal says how many would fit', async (t) => {
  const inventory = { video: { impressions_per_day: 100_000 } };
  const { buyer } = await market({ video: {} }, { inventory });
  const acme = buyer();
  await acme.sync([banner('a')]);
  const order = (budget, days = during(1, 11)) =>
    acme.buy({ ...days, packages: [item('video', budget, served)] });
  const first = await order(6000);
  const { details } = await refused(order(3000, during(6, 11)), SOLD_OUT);
  assert.equal(details.available_impressions, 200_000);
  await refused(acme.update(first.id, { end_time: day(6) }), SOLD_OUT);
  const second = await order(2000, during(6, 11));
  await refused(acme.update(first.id, resize(first, 6001)), SOLD_OUT);
  await acme.update(second.id, { canceled: true });

  // Half of the flight is gone, and with it the room that those days had.
  movableClock(t)(day(6));
  await refused(acme.update(first.id, resize(first, 10_000)), SOLD_OUT);
  await acme.update(first.id, resize(first, 7900));
});

test('a category sponsorship takes one brand of each industry at a time', async () => {
  const { buyer } = await market({ show: { exclusivity: 'category' } });
  const order = async (domain, advertiser_industry, days = during(10, 17)) => {
    const acme = buyer({ account: { brand: { domain }, operator: 'agency.example' } });
    const packages = [item('show', 100)];
    return {
      acme,
      ...(await acme.buy({ ...days, brand: { domain }, advertiser_industry, packages })),
    };
  };
  const rivals = ['a', 'b', 'c'].map((name) =>
    order(`${name}.example`, 'automotive', during(1, 2)),
  );
  assert.equal(await successes(rivals, SOLD_OUT), 1);
  await order('cars.example', 'automotive');
  await order('cars.example', 'automotive');
  await order('shop.example', 'retail');
  await refused(order('volts.example', 'automotive.electric_vehicles'), SOLD_OUT);
  assert.equal(
    (await refused(order('volts.example'), 'INVALID_REQUEST')).field,
    'advertiser_industry',
  );
  const { acme, id } = await order('volts.example', 'automotive', during(17, 20));
  await refused(acme.update(id, { start_time: day(16) }), SOLD_OUT);
});

test('a sandbox account takes no inventory and no credit', async () => {
  const { buyer, credit } = await market({ solo: { exclusivity: 'exclusive' } });
  const tester = buyer({ account: { brand, operator: 'agency.example', sandbox: true } });
  await credit(tester, '1', 'USD');
  await tester.buy(week);
  await buyer().buy(week);
  await tester.buy(week);
});

test('a credit limit holds across accounts and at once, until the buyer pays or cancels', async () => {
  const { buyer, credit, paid, seller } = await market({ plain: {}, solo: sponsorship });
  const acme = buyer();
  const order = { ...during(1, 9), packages: [item('plain', 15_000)] };
  await refused(credit(acme, '20,000', 'USD'), 'INVALID_REQUEST');
  await credit(acme, '20000', 'USD');
  const accounts = [1, 2, 3, 4, 5].map((each) => ({ brand, operator: `agency${each}.example` }));
  const buys = accounts.map((account) => buyer({ id: acme.id, account }).buy(order));
  assert.equal(await successes(buys, NO_CREDIT), 1);

  const waiting = await acme.order(week);
  const { details } = await refused(acme.buy(order), NO_CREDIT);
  assert.equal(details.available_credit, 0);
  await credit(acme, '19000', 'USD');
  await refused(approve(seller, waiting.task_id), NO_CREDIT);
  await paid(acme, '16000', 'USD');
  await approve(seller, waiting.task_id);

  const last = await acme.buy(order);
  await refused(acme.update(last.id, resize(last, 15_000.01)), NO_CREDIT);
  await credit(acme, '0', 'USD');
  await acme.update(last.id, resize(last, 14_000));
  await acme.update(last.id, { canceled: true });
  assert.equal((await creditOf(seller, acme.id))[0].committed, 20_000);
});

test("a buyer's running total is what its buys and holds come to, each buy once", async () => {
  const { buyer, seller } = await market({ plain: {}, home: { delivery_type: 'guaranteed' } });
  const acme = buyer();
  const other = buyer({ id: acme.id, account: { brand, operator: 'other.example' } });
  const committed = async () => (await creditOf(seller, acme.id)).at(0)?.committed;
  const order = (id, budget) => ({ ...during(1, 9), packages: [item(id, budget)] });
  const plain = await other.buy(order('plain', 100.1));
  const { task_id } = await acme.order(order('home', 2000.2));
  assert.equal(await committed(), 2100.3);
  const home = await approve(seller, task_id);
  const raise = await acme.update(home.id, resize(home, 5000));
  assert.equal(await committed(), 5100.1);
  await reject(seller, raise.task_id, 'No.');
  await other.update(plain.id, resize(plain, 50));
  assert.equal(await committed(), 2050.2);
  await acme.update(home.id, { canceled: true });
  await other.update(plain.id, { canceled: true });
  assert.equal(await committed(), undefined);
});

test('a limit in one currency leaves no credit in another', async () => {
  const { buyer, credit } = await market({ plain: {} });
  const acme = buyer();
  await credit(acme, '1000000', 'JPY');
  await refused(acme.buy({ packages: [item('plain', 10)] }), NO_CREDIT);
  await credit(acme, 'none', 'JPY');
  await acme.buy({ packages: [item('plain', 10)] });
});

test('a canceled buy counts at its budget until the ad server says what it spent', async () => {
  let report = () => Promise.reject(new Error('Down.'));
  const live = { putOrder: async () => {}, report: () => report() };
  const { buyer, credit, landed } = await market({ plain: {} }, { live });
  const acme = buyer();
  await credit(acme, '10000', 'USD');
  const order = (budget) => acme.buy({ packages: [item('plain', budget)] });
  const first = await order(10_000);
  await acme.update(first.id, { canceled: true });
  await refused(order(100), NO_CREDIT);

  report = async () => [row(first.packageId, 400_000, 4000)];
  await landed();
  assert.equal((await refused(order(6001), NO_CREDIT)).details.available_credit, 6000);
  await order(6000);
});

test("a package's fee stays owed, once, while the rest of its buy changes", async () => {
  const cancellation_policy = {
    notice_period: { interval: 30, unit: 'days' },
    cancellation_fee: { type: 'percent_remaining', rate: 0.5 },
  };
  const shelf = { firm: { delivery_type: 'guaranteed', cancellation_policy } };
  const { buyer, credit, seller } = await market(shelf, { rules: { needsApproval: () => false } });
  const acme = buyer();
  await credit(acme, '10000', 'USD');
  const buy = await acme.buy({
    ...during(2, 9),
    packages: [item('firm', 4000), item('firm', 6000)],
  });
  await acme.update(buy.id, resize(buy, 4000, { canceled: true }));
  await refused(acme.update(buy.id, resize(buy, 7000.01)), NO_CREDIT);
  await acme.update(buy.id, resize(buy, 6000));
  const { details } = await refused(acme.buy({ packages: [item('firm', 1001)] }), NO_CREDIT);
  assert.equal(details.available_credit, 1000);
  await acme.update(buy.id, { canceled: true });
  assert.equal((await creditOf(seller, acme.id))[0].committed, 6000);
});

test('your own rule counts inside the transaction, and cannot stand in the way of a stop', async () => {
  const count = async (db) => (await db.selectFrom('feedback').selectAll().execute()).length;
  async function onBooking({ buy, takesMore, db }) {
    const taken = await count(db);
    const entry = { caller_id: buy.callerId, media_buy_id: buy.id, created_at: '', body: '' };
    await db.insertInto('feedback').values(entry).execute();
    if (!takesMore || taken >= 2) throw new AdcpError('POLICY_VIOLATION', 'Enough.');
  }
  const { buyer, state } = await market({ plain: {}, solo: sponsorship }, { rules: { onBooking } });
  const acme = buyer();
  const order = { packages: [item('plain', 100)] };
  await acme.order(week);
  const first = await acme.buy(order);
  const others = Array.from({ length: 5 }, () => buyer().buy(order));
  assert.equal(await successes(others, 'POLICY_VIOLATION'), 1);
  await refused(acme.update(first.id, resize(first, 200)), 'POLICY_VIOLATION');
  await refused(acme.order({ ...week, ...during(20, 21) }), 'POLICY_VIOLATION');
  assert.equal((await acme.update(first.id, { canceled: true })).media_buy_status, 'canceled');
  assert.equal(await count(state.db), 2);
});

test('the load of any entries is what counting them day by day gives', () => {
  const random = randomFrom(7);
  for (let round = 0; round < 200; round++) {
    const entries = Array.from({ length: random(12) }, () => {
      const from = random(10);
      const [mediaBuyId, holder] = [`buy${random(4)}`, `holder${random(2)}`];
      const [start, end] = [day(from), day(from + 1 + random(5))];
      return { callerId: 'a', mediaBuyId, holder, start, end, dailyImpressions: random(100) };
    });
    const stretches = stretchesOf({ start: day(2), end: day(12) }, entries);
    for (let date = 2; date < 12; date++) {
      const covers = ({ start, end }) => start <= day(date) && day(date) < end;
      const of = (buy, holder) =>
        entries
          .filter(
            (each) => covers(each) && each.mediaBuyId === `buy${buy}` && each.holder === holder,
          )
          .reduce((total, each) => total + each.dailyImpressions, 0);
      const largest = [0, 1, 2, 3].map((buy) => Math.max(of(buy, 'holder0'), of(buy, 'holder1')));
      const expected = largest.reduce((total, each) => total + each);
      assert.equal(stretches.find(covers).loads[0].impressions, expected);
    }
  }
});

test('any amount splits into whole minor units that add up to it', () => {
  const random = randomFrom(11);
  for (let round = 0; round < 2000; round++) {
    const [currency, scale] = [
      ['JPY', 1],
      ['USD', 100],
      ['KWD', 1000],
    ][round % 3];
    const units = random(1_000_000) * (1 + random(1_000_000));
    const weights = Array.from({ length: 1 + random(7) }, () => random(1000) / 7);
    const shares = splitMoney(units / scale, weights, currency);
    assert.equal(sumMoney(shares, currency), units / scale);
    for (const share of shares) assert.ok(share >= 0 && toMinor(share, currency) / scale === share);
  }
});
