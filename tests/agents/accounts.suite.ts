import assert from 'node:assert/strict';
import { test } from './harness.js';
import type { AccountSettings } from 'adcp-codegen/agents/accounts/settings';
import { spec } from '../generated/spec.js';
import { brand, buyerOf, keyed, startSeller } from './support.js';

const server = startSeller();
const declared = { brand, operator: 'agency.example', billing: 'operator' } as const;

async function sync({ client }: ReturnType<typeof buyerOf>, settings: AccountSettings) {
  const { accounts } = await client.syncAccounts(keyed({ accounts: [settings] }));
  return accounts![0]!;
}

test('an account is created once, and only its buyer can use it', async () => {
  const buyer = buyerOf(server);
  const { action, account_id = '' } = await sync(buyer, declared);
  assert.equal(action, 'created');
  assert.equal((await sync(buyer, declared)).action, 'unchanged');
  const account = { account_id };
  assert.equal((await sync(buyer, { account, payment_terms: 'net_60' })).action, 'updated');

  const stranger = buyerOf(server, { account });
  await assert.rejects(stranger.order(), { code: 'ACCOUNT_NOT_FOUND' });
  assert.deepEqual((await stranger.client.listAccounts({})).accounts, []);
});

test('bank details and credentials are never sent back', async () => {
  const buyer = buyerOf(server);
  const secret = 's'.repeat(32);
  const billing_entity = { legal_name: 'Brand Ltd', bank: { account_holder: secret } };
  const url = 'https://governance.example';
  const authentication = { schemes: ['Bearer' as const], credentials: secret };
  const accounts = [{ account: buyer.account, governance_agents: [{ url, authentication }] }];
  const replies = JSON.stringify([
    await sync(buyer, { ...declared, billing_entity }),
    await buyer.client.syncGovernance(keyed({ accounts })),
    await buyer.client.listAccounts({}),
  ]);
  assert.ok(replies.includes('Brand Ltd') && replies.includes(url));
  assert.ok(!replies.includes(secret));
});

test('a billing party that is not on offer fails that account', async () => {
  const { errors } = await sync(buyerOf(server), { ...declared, billing: 'agent' });
  assert.equal(errors?.[0]?.code, 'BILLING_NOT_SUPPORTED');
});

test('a search makes the account that it names, and a row that names one is answered in kind', async () => {
  const buyer = buyerOf(server);
  await buyer.client.getProducts({ account: buyer.account, buying_mode: 'wholesale' });
  const [{ account_id }] = (await buyer.client.listAccounts({})).accounts;
  const row = await sync(buyer, { account: { account_id }, payment_terms: 'prepay' });
  const echoes = !/^3\.1\.|-beta/.test(spec.version);
  assert.deepEqual(
    [row.account, row.operator],
    echoes ? [{ account_id }, undefined] : [undefined, 'agency.example'],
  );
});
