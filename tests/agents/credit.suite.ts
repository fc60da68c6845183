// What counts against a buyer's credit, and when it is free again.
import assert from 'node:assert/strict';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { catalogue } from './catalogue.js';
import { test } from './harness.js';
import { item, refused, resize } from './market.js';
import { row } from './real-seller.js';
import { served, shop } from './shop.js';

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

test('an amount with a point between its thousands is refused, not read as a small one', async () => {
  const { acme, credit, paid } = await shop({ plain: {} });
  await refused(credit(acme, '20.000', 'EUR'), 'INVALID_REQUEST');
  await refused(paid(acme, '1.250', 'USD'), 'INVALID_REQUEST');
  assert.match(await credit(acme, '20.50', 'EUR'), /20\.50 EUR/);
});
