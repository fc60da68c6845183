import assert from 'node:assert/strict';
import { test } from './harness.js';
import { auction, banner, brand, buyerOf, startSeller } from './support.js';

const server = startSeller({ sandbox: true });
const live = { brand, operator: 'agency.example', sandbox: false };

async function control(
  buyer: { id: string },
  scenario: string,
  params: object,
  account: object = { sandbox: true },
) {
  const input = { scenario, params, account };
  const outcome = await server.call({ tool: 'comply_test_controller', input, caller: buyer });
  assert.ok(outcome.ok);
  return outcome.value as { success: boolean; error?: string };
}

test('only a sandbox server has the controller', async () => {
  const input = { scenario: 'list_scenarios', account: { sandbox: true } };
  const call = { tool: 'comply_test_controller', input, caller: { id: 'buyer' } };
  assert.equal((await server.call(call)).ok, true);
  assert.equal((await startSeller().call(call)).ok, false);
});

test('the controller cannot reach a live account, or the sandbox of another buyer', async () => {
  const buyer = buyerOf(server, { account: live });
  const params = { media_buy_id: (await buyer.buy()).id, status: 'canceled' };
  assert.equal((await control(buyer, 'force_media_buy_status', params)).error, 'NOT_FOUND');
  assert.equal((await control(buyer, 'force_media_buy_status', params, live)).error, 'FORBIDDEN');
  assert.equal((await control(buyer, 'seed_media_buy', params)).error, 'INVALID_PARAMS');
  // Once an account is live, leaving the flag out does not turn it into a sandbox.
  await buyerOf(server, { id: buyer.id }).buy();
  assert.deepEqual((await buyer.client.listAccounts({ sandbox: true })).accounts, []);

  const foreign = { media_buy_id: (await buyerOf(server).buy()).id, status: 'canceled' };
  assert.equal((await control(buyer, 'force_media_buy_status', foreign)).error, 'NOT_FOUND');
});

test('a seeded product is on sale only in the sandbox that seeded it', async () => {
  const buyer = buyerOf(server);
  const pricing_options = [
    { pricing_option_id: 'p', pricing_model: 'cpm', currency: 'USD', fixed_price: 1 },
  ];
  await control(buyer, 'seed_product', { product_id: 'cheap', fixture: { pricing_options } });
  const packages = [{ product_id: 'cheap', pricing_option_id: 'p', budget: 10 }];
  assert.equal((await buyer.buy({ packages })).sandbox, true);
  for (const other of [buyerOf(server), buyerOf(server, { id: buyer.id, account: live })]) {
    await assert.rejects(other.order({ packages }), { code: 'PRODUCT_NOT_FOUND' });
  }
  const changed = { product_id: 'cheap', fixture: { name: 'Other' } };
  assert.equal((await control(buyer, 'seed_product', changed)).error, 'INVALID_PARAMS');
});

test('a rejected creative impairs its buy until it is fixed', async () => {
  const buyer = buyerOf(server);
  await buyer.sync([banner('a')]);
  const { id } = await buyer.buy({
    packages: [{ ...auction, creative_assignments: [{ creative_id: 'a' }] }],
  });
  await control(buyer, 'force_creative_status', { creative_id: 'a', status: 'rejected' });
  await buyer.sync([banner('a')]);
  assert.equal((await buyer.read(id)).impairments?.[0]?.resource_id, 'a');
  await buyer.sync([banner('a', { width: 200 })]);
  assert.equal((await buyer.read(id)).health, 'ok');
});

test('a suspended account can read but not buy', async () => {
  const buyer = buyerOf(server);
  const { id } = await buyer.buy();
  const { account_id } = (await buyer.client.listAccounts({})).accounts[0]!;
  await control(buyer, 'force_account_status', { account_id, status: 'suspended' });
  await assert.rejects(buyer.order(), { code: 'ACCOUNT_SUSPENDED' });
  assert.equal((await buyer.read(id)).media_buy_id, id);
});
