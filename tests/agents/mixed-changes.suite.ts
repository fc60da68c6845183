import assert from 'node:assert/strict';
import { approve, reject } from 'adcp-codegen/agents/buys/approvals';
import { test } from './harness.js';
import { day, during, item, market, price, refused, resize } from './market.js';

const budgetsOf = ({ packages }) => packages.map((each) => each.budget);
const cancellation_policy = {
  notice_period: { interval: 30, unit: 'days' },
  cancellation_fee: { type: 'percent_remaining', rate: 0.5 },
};

async function approvedBuy(packages) {
  const shelf = { home: { delivery_type: 'guaranteed', cancellation_policy }, plain: {} };
  const { buyer, seller, credit } = await market(shelf);
  const acme = buyer();
  const { task_id } = await acme.order({ ...during(5, 15), packages });
  return { acme, seller, credit, buy: await approve(seller, task_id) };
}

test('a change that both cuts and raises is made whole or not at all', async () => {
  const shelf = { one: {}, two: {} };
  const { buyer, credit } = await market(shelf);
  const acme = buyer();
  await credit(acme, '10000', 'USD');
  const buy = await acme.buy({ packages: [item('one', 5000), item('two', 5000)] });
  await refused(acme.update(buy.id, resize(buy, 4000, 6001)), 'BUDGET_EXCEEDED');
  await acme.update(buy.id, resize(buy, 4000, 6000));

  shelf.two = price({ fixed_price: 11 });
  await refused(acme.update(buy.id, resize(buy, 3000, 7000)), 'REQUOTE_REQUIRED');
  await refused(
    acme.update(buy.id, { end_time: day(40), ...resize(buy, 100, 100) }),
    'REQUOTE_REQUIRED',
  );
  assert.deepEqual(budgetsOf(await acme.read(buy.id)), [4000, 6000]);
  await acme.update(buy.id, resize(buy, 7000, 3000));
});

test('a cut that waits beside a raise costs nothing until it is approved', async () => {
  const { acme, seller, buy } = await approvedBuy([item('home', 5000), item('home', 5000)]);
  const { task_id } = await acme.update(buy.id, resize(buy, 1000, 9000));
  const waiting = await acme.read(buy.id);
  assert.deepEqual([budgetsOf(waiting), waiting.ext], [[5000, 5000], undefined]);

  await acme.update(buy.id, resize(buy, { paused: true }));
  await approve(seller, task_id);
  const { packages, ext } = await acme.read(buy.id);
  assert.deepEqual(
    [packages[0].paused, packages[1].budget, ext.cancellation_fee.amount],
    [true, 9000, 2000],
  );
});

test('a stop that comes with a new sale is done at once, whatever becomes of the sale', async () => {
  const { acme, seller, buy } = await approvedBuy([item('home', 1000), item('home', 1000)]);
  const state = async () => {
    const { packages, revision } = await acme.read(buy.id);
    return [packages[0].canceled, packages[1].paused, packages[1].budget, revision];
  };
  const swap = await acme.update(buy.id, resize(buy, { canceled: true }, 2000));
  assert.match(swap.message, /waiting for approval.*has stopped/);
  assert.deepEqual(await state(), [true, false, 1000, 2]);
  await reject(seller, swap.task_id, 'No.');

  const packages = [{ package_id: `${buy.id}_2`, paused: true, budget: 3000 }];
  const { task_id } = await acme.update(buy.id, { packages });
  assert.deepEqual(await state(), [true, true, 1000, 3]);
  await approve(seller, task_id);
  assert.deepEqual(await state(), [true, true, 3000, 4]);
});

test('a cancellation or a withdrawal ends a waiting change, and frees what it held', async () => {
  const { acme, seller, credit, buy } = await approvedBuy([item('home', 1000)]);
  await credit(acme, '10000', 'USD');
  const other = () => acme.buy({ packages: [item('plain', 4000)] });
  const first = await acme.update(buy.id, resize(buy, 10_000));
  await refused(other(), 'BUDGET_EXCEEDED');
  assert.equal((await acme.update(first.task_id, { canceled: true })).total_budget, 1000);
  await other();

  const second = await acme.update(buy.id, resize(buy, 6000));
  await acme.update(buy.id, { canceled: true });
  await refused(approve(seller, second.task_id), 'REFERENCE_NOT_FOUND');
  assert.equal((await acme.client.getTaskStatus({ task_id: second.task_id })).status, 'canceled');
  await other();
});

test('a paused buy keeps its slot and its price, and resumes after the offer has gone', async () => {
  const shelf = { solo: { exclusivity: 'exclusive' } };
  const { buyer, credit } = await market(shelf);
  const [acme, order] = [buyer(), { packages: [item('solo', 500)] }];
  const buy = await acme.buy(order);
  await acme.update(buy.id, { paused: true });
  await refused(buyer().buy(order), 'PRODUCT_UNAVAILABLE');

  delete shelf.solo;
  await credit(acme, '0', 'USD');
  await refused(acme.update(buy.id, { paused: false, ...resize(buy, 501) }), 'PRODUCT_UNAVAILABLE');
  assert.equal((await acme.update(buy.id, { paused: false })).ext, undefined);
});
