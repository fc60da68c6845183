import assert from 'node:assert/strict';
import { test } from './harness.js';
import { eventually } from './outside.js';
import { realSeller, withCreative } from './real-seller.js';
import { auction, banner, brand, inDays } from './support.js';

const no = [422, { reason: 'Not here.' }];
const speaks = (order) => order.lineItems.some((item) => item.package.targeting_overlay?.language);
const inWelsh = (package_id) => ({ package_id, targeting_overlay: { language: ['cy'] } });
const supported = { targeting: ['language'] };
const widths = (order) => order.lineItems[0].creatives.map((each) => each.assets.image.width);

test('an order says whose it is, and a cancellation shows even with no creative', async () => {
  const { buyer, running, inStep } = await realSeller();
  const { id } = await running({ packages: [auction] });
  const [{ account_id }] = (await buyer.client.listAccounts({})).accounts;
  const { status, buyer: caller, account } = await inStep(id);
  assert.deepEqual([status, caller], ['pending_creatives', buyer.id]);
  assert.deepEqual(account, {
    id: account_id,
    brand,
    operator: 'agency.example',
    billing: 'operator',
  });
  await buyer.update(id, { canceled: true });
  assert.equal((await inStep(id)).status, 'canceled');
});

test('with AD_SERVER_CHECKS the ad server refuses while the buyer waits, and never a stop', async () => {
  const { buyer, adServer, running } = await realSeller({ env: { AD_SERVER_CHECKS: '1' } });
  const { id, packageId: package_id } = await running();
  adServer.check = () => no;
  await assert.rejects(buyer.order(), { code: 'PRODUCT_UNAVAILABLE', message: /Not here/ });
  await assert.rejects(buyer.update(id, { packages: [{ package_id, budget: 2000 }] }), /Not here/);
  adServer.check = () => [503];
  assert.equal((await buyer.update(id, { canceled: true })).media_buy_status, 'canceled');
});

test('a refused change is undone alone, and the buyer is told why', async () => {
  const { buyer, adServer, running, inStep, hook } = await realSeller({ supported });
  const hasB = (order) => order.lineItems[0].creatives.some((each) => each.creative_id === 'b');
  adServer.put = (order) => (speaks(order) || hasB(order) ? no : undefined);
  const { id, packageId: package_id } = await running();
  await buyer.update(id, { packages: [{ package_id, budget: 1500 }] });
  const before = await inStep(id);

  const creative_assignments = [{ creative_id: 'a' }, { creative_id: 'b' }];
  for (const change of [inWelsh(package_id), { package_id, creative_assignments }]) {
    await buyer.update(id, { packages: [change] });
    assert.deepEqual((await inStep(id)).lineItems, before.lineItems);
    const { status, packages } = await buyer.read(id);
    assert.deepEqual(
      [status, packages[0].budget, packages[0].creative_approvals.length],
      ['active', 1500, 1],
    );
  }
  await eventually(() => hook.calls.length === 2);
  assert.match(hook.calls[0].body.message, /undone: Not here/);
});

test('a pause and a cut outlive the refused change that they came with', async () => {
  const { buyer, adServer, running, inStep } = await realSeller({ supported });
  adServer.put = (order) => (speaks(order) ? no : undefined);
  const { id, packageId } = await running();
  await buyer.update(id, { paused: true, packages: [{ ...inWelsh(packageId), budget: 600 }] });
  const order = await inStep(id);
  const [{ isEnabled, package: item }] = order.lineItems;
  assert.deepEqual(
    [order.status, isEnabled, item.budget, speaks(order)],
    ['paused', false, 600, false],
  );
});

test('where new content of a creative is refused, the old serves on', async () => {
  const { buyer, adServer, running, inStep } = await realSeller();
  adServer.put = (order) => (widths(order).includes(200) ? no : undefined);
  const [served, waiting] = [
    await running(),
    await running({ packages: [{ ...auction, creative_assignments: [{ creative_id: 'c' }] }] }),
  ];
  await buyer.sync([banner('a', { width: 200 }), banner('c', { width: 200 })]);
  assert.deepEqual(
    [widths(await inStep(served.id)), widths(await inStep(waiting.id))],
    [[300], []],
  );
  const [review] = (await buyer.read(waiting.id)).packages[0].creative_approvals;
  assert.deepEqual([review.approval_status, review.rejection_reason], ['rejected', 'Not here.']);

  await buyer.sync([banner('a', { width: 250 }), banner('c', { width: 250 })]);
  assert.deepEqual(
    [widths(await inStep(served.id)), widths(await inStep(waiting.id))],
    [[250], [250]],
  );
});

test('a stop is the last order that was taken, and is sent until it lands', async () => {
  const { buyer, adServer, running, inStep, operator } = await realSeller({ supported });
  const { id, packageId } = await running();
  adServer.put = () => [503];
  await buyer.update(id, { packages: [inWelsh(packageId)] });
  await buyer.update(id, { canceled: true });
  adServer.put = () => no;
  await eventually(async () => /refused to stop/.test(await operator('outbox')));
  adServer.put = (order) => (speaks(order) ? no : undefined);
  const { status, lineItems } = await inStep(id);
  assert.deepEqual([status, lineItems[0].isEnabled], ['canceled', false]);
});

test('a refused new buy ends, and leaves nothing to send', async () => {
  const { buyer, adServer, state } = await realSeller();
  adServer.put = () => no;
  const { id } = await buyer.buy({ packages: [withCreative], start_time: inDays(1) });
  await eventually(async () => (await buyer.read(id)).rejection_reason === 'Not here.');
  await eventually(async () => (await state.outbox.list()).length === 0);
});

test('a buy from before orders were recorded has a refused change undone too', async () => {
  const { buyer, adServer, running, inStep, state, replica } = await realSeller({ supported });
  const { id, packageId } = await running();
  await state.db.schema.dropTable('taken_orders').execute();
  await state.db.deleteFrom('adcp_migrations').where('name', 'like', 'seller/009%').execute();
  await replica().start();
  adServer.put = (order) => (speaks(order) ? no : undefined);
  await buyer.update(id, { packages: [inWelsh(packageId)] });
  assert.deepEqual([(await inStep(id)).status, (await buyer.read(id)).revision], ['active', 3]);
});
