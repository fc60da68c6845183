// What a governance agent must publish, and whom and what its tokens must name.
import assert from 'node:assert/strict';
import { decodeJwt } from 'jose';
import { brandListing } from 'adcp-codegen/agents/accounts/brand-json';
import { issuerOf } from 'adcp-codegen/agents/governance/issuer';
import { bindingsOf, governedBuyer, isFrom32, LIST, startGovernor } from './governed.js';
import { test } from './harness.js';
import { sellerApart } from './outside.js';
import * as signals from './signals-agent.js';
import { brand, keyed } from './support.js';

const { server } = await sellerApart();
const from32 = { skip: !isFrom32 };
const notApplicable = { details: { reason: 'governance_token_not_applicable' } };

async function start() {
  const governor = await startGovernor();
  return { governor, buyer: await governedBuyer(server, governor) };
}

test('with no revocation list, only an intent of at most 15 minutes counts', async () => {
  const { governor, buyer } = await start();
  const lasting = { claims: { exp: Math.floor(Date.now() / 1000) + 1000 } };
  await buyer.place({}, lasting);
  governor.documents[LIST] = 404;
  const unavailable = { code: 'GOVERNANCE_UNAVAILABLE' };
  await assert.rejects(buyer.place({}, lasting), unavailable);
  // From 3.2 a buy also rests on the token in the agent's answer.
  if (isFrom32) await assert.rejects(buyer.place(), unavailable);
  else await buyer.place();
  assert.equal(governor.checks.length, isFrom32 ? 1 : 2);
});

test("from 3.2, a token's caller must be the buyer, where its address is known", async () => {
  const { buyer } = await start();
  const orderAs = async (url) => buyer.send('create_media_buy', await buyer.orderOf(), url);
  await orderAs('https://buyer.example');
  if (isFrom32) await assert.rejects(orderAs('https://other.example'), notApplicable);
  else await orderAs('https://other.example');
});

test("from 3.2, the agent's approval needs a token for this very step", from32, async () => {
  const { governor, buyer } = await start();
  for (const change of [
    { phase: 'intent' },
    { sub: 's' },
    { aud: 'a' },
    { caller: 'https://other.example' },
    { media_buy_id: 'm' },
    { exp: 1 },
    { authorized_commitment: undefined },
    { authorized_commitment: { amount: 999, currency: 'USD' } },
  ]) {
    governor.amend = async (reply) => {
      const claims = { ...decodeJwt(reply.governance_context), ...change };
      return { ...reply, governance_context: await governor.sign(claims) };
    };
    await assert.rejects(buyer.place(), { code: 'GOVERNANCE_DENIED' }, JSON.stringify(change));
  }
});

test("from 3.2, the token in the agent's answer serves one change", from32, async () => {
  const { governor, buyer } = await start();
  const { media_buy_id } = await buyer.place({ paused: true });
  let first;
  governor.amend = (reply) => (first ??= reply);
  const resume = () =>
    buyer.call('update_media_buy', { media_buy_id, paused: false }, { claims: { sub: 'same' } });
  await resume();
  await buyer.update(media_buy_id, { paused: true });
  await assert.rejects(resume(), { code: 'GOVERNANCE_DENIED' });
});

test("from 3.2, a signal's token must cover its fee, in its currency", from32, async () => {
  const { account, load, on, written } = signals;
  const fee = { model: 'flat_fee', amount: 500, period: 'monthly', currency: 'USD' };
  const signal = { ...written.signals[0], pricing_options: [{ pricing_option_id: 'fee', ...fee }] };
  const { client } = await signals.start({ catalogue: load({ signals: [signal] }) });
  const governor = await startGovernor();
  await client.syncAccounts({ accounts: [{ ...account, billing: 'operator' }] });
  await client.syncGovernance({ accounts: [{ account, governance_agents: governor.agents }] });
  const { adcp_version } = await client.getAdcpCapabilities({});
  const { signal_agent_segment_id } = signal;
  // Governance answers before the price is looked at.
  const unpriced = { account, signal_agent_segment_id, destinations: [on('dsp')] };
  await assert.rejects(client.activateSignal(unpriced), { code: 'PERMISSION_DENIED' });
  const activate = async (ceiling) => {
    const request = keyed({ adcp_version, ...unpriced, pricing_option_id: 'fee' });
    const governance_context = await governor.sign(bindingsOf('activate_signal', request, ceiling));
    return client.activateSignal({ ...request, governance_context });
  };
  for (const ceiling of [
    undefined,
    { amount: 499, currency: 'USD' },
    { amount: 500, currency: 'EUR' },
  ])
    await assert.rejects(activate(ceiling), notApplicable);
  assert.equal((await activate({ amount: 500, currency: 'USD' })).deployments[0].is_live, true);
});

test("a brand's brand.json decides its agents and their keys, and shows its operators", async () => {
  const url = 'https://gov.example/tenant';
  const documents = {
    'https://brand.example/.well-known/brand.json': { house: 'house.example' },
    'https://house.example/.well-known/brand.json': {
      house: { agents: [{ type: 'governance', url, jwks_uri: `${url}/keys` }] },
      authorized_operators: [{ domain: 'agency.example', brands: ['spark'] }],
    },
    [`${url}/keys`]: { keys: [{ kid: 'tenant' }] },
  };
  const fetch = async (at) =>
    Response.json(documents[at] ?? {}, { status: documents[at] ? 200 : 404 });
  const context = { outbound: { fetch } };
  assert.deepEqual((await issuerOf(url, { brand }, context).published()).keys, [{ kid: 'tenant' }]);
  await assert.rejects(issuerOf(`${url}2`, { brand }, context).published(), {
    code: 'PERMISSION_DENIED',
  });

  const listing = (changes, operator = 'agency.example') =>
    brandListing(context, { brand: { ...brand, ...changes }, operator });
  const asked = [{ brand_id: 'spark' }, { brand_id: 'glow' }, { domain: 'other.example' }];
  assert.deepEqual(
    await Promise.all([...asked.map((each) => listing(each)), listing({}, 'x.example')]),
    ['listed', 'not_listed', 'unreadable', 'not_listed'],
  );
});
