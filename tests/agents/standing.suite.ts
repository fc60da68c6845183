// What the seller has granted a buyer, however the buyer spells its account.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { coreRules } from 'adcp-codegen/agents/rules';
import { governedBuyer, startGovernor } from './governed.js';
import { test } from './harness.js';
import { sellerApart } from './outside.js';
import { auction, brand, buyerOf, inDays, keyed, reserved } from './support.js';

const simulated = await sellerApart();
const adServer = { putOrder: async () => {}, report: async () => [] };
const declared = { brand, operator: 'agency.example', billing: 'operator' };

/** The tests' sellers do not make accounts wait, unless they ask for the core's rule. */
const liveSeller = ({ rules, ...changes } = {}) =>
  sellerApart({
    live: adServer,
    rules: { mustWait: (...given) => coreRules.mustWait(...given), ...rules },
    ...changes,
  });

async function sync({ client }, settings = {}) {
  const entry = settings.account ? settings : { ...declared, ...settings };
  return (await client.syncAccounts(keyed({ accounts: [entry] }))).accounts[0];
}

const statusesOf = async ({ client }) =>
  (await client.listAccounts({})).accounts.map(({ status }) => status).sort();

/** Every field of a natural key, with those that only 3.2 has where the release has them. */
function spellings(release) {
  const optional = (fields, required = {}) =>
    fc.record(
      { ...fields, ...required },
      { requiredKeys: Object.keys(required), noNullPrototype: true },
    );
  const later = (fields) => (release === '3.2' ? fields : {});
  const countries = fc.shuffledSubarray(['US', 'DE', 'NL'], { minLength: 1 });
  const brandRef = optional(
    {
      brand_id: fc.constantFrom('spark', 'glow'),
      ...(release !== '3.0' && { industries: fc.constant(['retail']) }),
      ...later({ countries }),
    },
    { domain: fc.constantFrom(brand.domain, `www.${brand.domain}`) },
  );
  const unit = optional({ name: fc.constant('EMEA') }, { id: fc.constantFrom('1', '2') });
  return optional(
    {
      sandbox: fc.boolean(),
      ...later({ operator_unit: unit, currency: fc.constant('USD'), timezone: fc.constant('UTC') }),
    },
    { brand: brandRef, operator: fc.constantFrom('agency.example', 'other.example', brand.domain) },
  );
}

const { adcp } = await buyerOf(simulated.server).client.getAdcpCapabilities({});
for (const version of adcp.supported_versions) {
  const release = version.slice(0, 3);
  test(`no spelling of an account in ${release} escapes a suspension or governance`, async () => {
    const { server, operator } = simulated;
    const governor = await startGovernor();
    const pin = release === '3.0' ? { adcp_major_version: 3 } : { adcp_version: version };
    const codes = { suspended: 'ACCOUNT_SUSPENDED', payment_required: 'ACCOUNT_PAYMENT_REQUIRED' };
    const bonds = fc.constantFrom(...Object.keys(codes), 'governed');
    const accounts = spellings(release);
    const property = fc.asyncProperty(bonds, accounts, accounts, async (bond, older, newer) => {
      const buyer = buyerOf(server);
      const order = async (account) => {
        const flight = { start_time: 'asap', end_time: inDays(5), packages: [auction] };
        const input = keyed({ ...pin, account, brand: { domain: brand.domain }, ...flight });
        const outcome = await server.call({
          tool: 'create_media_buy',
          input,
          caller: { id: buyer.id },
        });
        return outcome.ok ? 'bought' : outcome.code;
      };
      assert.equal(await order(older), 'bought');
      const { account_id } = await sync(buyer);
      if (bond === 'governed') await governedBuyer(server, governor, buyer);
      else await operator('account', account_id, bond);
      const outcomes = [await order(older), await order(newer)];
      const listed = (await buyer.client.listAccounts({})).accounts;
      for (const each of listed) outcomes.push(await order({ account_id: each.account_id }));
      assert.deepEqual([...new Set(outcomes)], [codes[bond] ?? 'PERMISSION_DENIED']);
    });
    await fc.assert(property, { seed: 23, numRuns: 25 });
  });
}

test("what binds one buyer's brand leaves other buyers, brands and real accounts alone", async () => {
  const { server, operator } = simulated;
  const buyer = buyerOf(server);
  await operator('account', (await sync(buyer, { sandbox: true })).account_id, 'suspended');
  await buyer.buy();
  await operator('account', (await sync(buyer)).account_id, 'suspended');
  await buyerOf(server).buy();
  const other = { domain: 'other.example' };
  const account = { brand: other, operator: 'agency.example' };
  await buyer.buy({ account, brand: other });
  await assert.rejects(buyer.order({ account, brand }), {
    code: 'PERMISSION_DENIED',
    field: 'brand',
  });
});

test('a suspension pauses the buys, and lifting it resumes only those', async () => {
  const { server, operator } = simulated;
  const buyer = buyerOf(server);
  const [running, paused] = [await buyer.buy(), await buyer.buy({ paused: true })];
  const { task_id } = await buyer.order({ packages: [reserved] });
  const { account_id } = await sync(buyer);
  await sync(buyer, { operator: 'other.example' });
  const isPaused = async ({ id }) => {
    const { body } = await simulated.state.db
      .selectFrom('media_buys')
      .select('body')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    return JSON.parse(body).paused;
  };

  assert.match(await operator('buyer revoke', buyer.id), /2 open buys.*buyer suspend/s);
  assert.match(await operator('buyer suspend', buyer.id), /Paused 2 buys/);
  await assert.rejects(operator('approve', task_id), { code: 'AGENT_SUSPENDED' });
  await operator('account', account_id, 'suspended');
  assert.match(await operator('buyer activate', buyer.id), /Resumed 0 buys/);
  await assert.rejects(operator('approve', task_id), { code: 'ACCOUNT_SUSPENDED' });
  assert.equal(await isPaused(running), true);
  assert.match(await operator('account', account_id, 'active'), /1 other account.*Resumed 2 buys/);
  assert.deepEqual([await isPaused(running), await isPaused(paused)], [false, true]);
  await assert.rejects(operator('buyer suspend', 'nobody'), /no buyer called nobody/);
});

test('a buy that is on its way when its account is suspended is not booked', async () => {
  let suspend;
  const live = { ...adServer, checkOrder: () => suspend() };
  const { server, operator } = await sellerApart({ live });
  const buyer = buyerOf(server);
  suspend = async () => operator('account', (await sync(buyer)).account_id, 'suspended');
  await assert.rejects(buyer.order(), { code: 'ACCOUNT_SUSPENDED' });
});

test('a closed or suspended account takes no change, and a new spelling of a closed one waits', async () => {
  const { server, operator } = simulated;
  const [buyer, { agents }] = [buyerOf(server), await startGovernor()];
  const { account_id } = await sync(buyer);
  for (const [status, code] of [
    ['suspended', 'ACCOUNT_SUSPENDED'],
    ['closed', 'INVALID_STATE'],
  ]) {
    await operator('account', account_id, status);
    const entry = { account: { account_id }, governance_agents: agents };
    const rows = [
      await sync(buyer, { payment_terms: 'prepay' }),
      (await buyer.client.syncGovernance(keyed({ accounts: [entry] }))).accounts[0],
    ];
    assert.deepEqual(
      rows.map((row) => row.errors[0].code),
      [code, code],
    );
  }
  assert.equal((await sync(buyer, { operator: 'other.example' })).status, 'pending_approval');
});

test('with a real ad server, an account waits unless its buyer and operator are vouched for', async () => {
  const seen = [];
  const priceProducts = (products, { account }) => (seen.push(account?.operatorVerified), products);
  const env = { ADCP_BUYER_OPERATORS: 'acme:agency.example, globex:*' };
  const { server, operator } = await liveSeller({ env, rules: { priceProducts } });
  const [acme, globex, stranger] = ['acme', 'globex', randomUUID()].map((id) =>
    buyerOf(server, { id }),
  );
  await acme.buy();
  assert.equal(seen.at(-1), true);
  assert.equal((await sync(acme, { operator: 'other.example' })).status, 'pending_approval');
  assert.equal((await sync(globex, { operator: 'other.example' })).status, 'active');

  await assert.rejects(stranger.order(), { code: 'ACCOUNT_SETUP_REQUIRED' });
  await sync(stranger, { operator: 'other.example' });
  assert.match(await operator('buyer allow', stranger.id, 'Agency.example'), /Activated 1/);
  await stranger.buy();
  assert.deepEqual(await statusesOf(stranger), ['active', 'pending_approval']);
});

test('firstStatus can only be stricter', async () => {
  const env = { ADCP_BUYER_OPERATORS: 'acme:*' };
  const { server } = await liveSeller({ env, rules: { firstStatus: () => 'payment_required' } });
  assert.equal((await sync(buyerOf(server, { id: 'acme' }))).status, 'payment_required');
  assert.equal((await sync(buyerOf(server))).status, 'pending_approval');
});

test('long payment terms are granted only by the staff', async () => {
  const { server, operator } = await liveSeller();
  const buyer = buyerOf(server);
  const { account_id, status, payment_terms, setup } = await sync(buyer, {
    payment_terms: 'net_60',
  });
  assert.deepEqual(
    [status, payment_terms, typeof setup.message],
    ['pending_approval', undefined, 'string'],
  );
  assert.match(await operator('buyer allow', buyer.id, '*'), /Activated 0/);
  await operator('account', account_id, 'active');
  assert.equal((await sync(buyer)).payment_terms, 'net_60');

  const longer = await sync(buyer, { payment_terms: 'net_90' });
  assert.equal(longer.errors[0].code, 'PAYMENT_TERMS_NOT_SUPPORTED');
  await operator('terms', account_id, 'net_90');
  assert.equal((await sync(buyer, { payment_terms: 'net_90' })).action, 'unchanged');
  assert.equal((await sync(buyer, { payment_terms: 'prepay' })).action, 'updated');
});
