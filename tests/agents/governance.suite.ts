import assert from 'node:assert/strict';
import { generateKeyPair } from 'jose';
import { ToolError } from 'adcp-codegen/runtime';
import { governanceRecords } from 'adcp-codegen/agents/governance/records';
import { checkGovernance } from '../generated/tools/check-governance.js';
import { governedBuyer, isFrom32, LIST, startGovernor } from './governed.js';
import { test } from './harness.js';
import { sellerApart } from './outside.js';
import { auction, buyerOf, inDays, keyed, reserved } from './support.js';

const { server, operator, state } = await sellerApart();
const denied = (reason) => ({
  code: 'PERMISSION_DENIED',
  details: { reason: `governance_${reason}` },
});
const stored = async (buyer) =>
  (await buyer.list({ status_filter: 'pending_creatives' })).media_buys;

async function start(on = server) {
  const governor = await startGovernor();
  return { governor, buyer: await governedBuyer(on, governor) };
}

test('each new commitment needs a new token and a verdict, and all of them are kept', async () => {
  const { governor, buyer } = await start();
  const missing = { code: 'PERMISSION_DENIED', field: 'governance_context' };
  await assert.rejects(buyer.order({ plan_id: 'plan' }), missing);
  await assert.rejects(buyer.place({ packages: [{ ...auction, budget: 7000 }] }), {
    code: 'GOVERNANCE_DENIED',
  });
  assert.deepEqual(await stored(buyer), []);

  const order = await buyer.orderOf();
  const { media_buy_id, packages } = await buyer.send('create_media_buy', order);
  const budgeted = (budget) => ({ packages: [{ package_id: packages[0].package_id, budget }] });
  const raise = (budget) => buyer.call('update_media_buy', { media_buy_id, ...budgeted(budget) });
  await assert.rejects(buyer.update(media_buy_id, budgeted(2000)), missing);
  await raise(2000);
  await assert.rejects(raise(9000), { code: 'GOVERNANCE_DENIED' });
  await buyer.update(media_buy_id, { paused: true, ...budgeted(1500) });
  await assert.rejects(buyer.update(media_buy_id, { paused: false }), missing);
  await buyer.call('update_media_buy', { media_buy_id, paused: false }, { amount: 0 });

  const records = await governanceRecords(state.db, buyer.id, media_buy_id);
  assert.equal(records[0].token, order.governance_context);
  assert.deepEqual(
    records.map(({ claims, phase, verdict }) => claims?.phase ?? `${phase} ${verdict.verdict}`),
    [
      'purchase approved',
      'modification approved',
      'modification denied',
      'modification approved',
    ].flatMap((verdict) => ['intent', verdict]),
  );
  for (const check of governor.checks) {
    assert.deepEqual(checkGovernance.request.validate(check), []);
    assert.equal('execution_commitment' in check, isFrom32);
  }
});

test('a token that fails any one check buys nothing, and the agent is not asked', async () => {
  const { governor, buyer } = await start();
  const now = Math.floor(Date.now() / 1000);
  const [key] = governor.documents['/.well-known/jwks.json'].keys;
  governor.documents['/.well-known/jwks.json'].keys.push(
    { ...key, kid: 'encrypts', use: 'enc' },
    { ...key, kid: 'signs', key_ops: ['sign'] },
    { ...key, kid: 'requests', adcp_use: 'request-signing' },
    { ...key, kid: 'leaked' },
  );
  const list = { revoked_kids: ['leaked'], revoked_jtis: ['rescinded'], next_update: inDays(1) };
  governor.documents[LIST] = await governor.list(list);
  const required = ['sub', 'aud', 'iat', 'exp', 'jti', 'phase', 'caller', 'check_id', 'plan_hash'];
  const cases = [
    ['token_invalid', { header: { alg: 'HS256' }, key: new Uint8Array(32) }],
    ['token_invalid', { header: { typ: 'JWT' } }],
    ['token_invalid', { header: { kid: undefined } }],
    ['token_invalid', { header: { crit: ['novel'], novel: true } }],
    ['token_invalid', { key: (await generateKeyPair('EdDSA')).privateKey }],
    ['token_invalid', { claims: { exp: now + 31 * 86_400 } }],
    ...required.map((name) => ['token_invalid', { claims: { [name]: undefined } }]),
    ['issuer_not_authorized', { claims: { iss: `${governor.url}/other-tenant` } }],
    ...['absent', 'encrypts', 'signs', 'requests'].map((kid) => [
      'key_unknown',
      { header: { kid } },
    ]),
    ['token_expired', { claims: { iat: now - 900, exp: now - 90 } }],
    ['token_not_yet_valid', { claims: { iat: now + 90 } }],
    ['token_not_yet_valid', { claims: { nbf: now + 90 } }],
    ['token_revoked', { header: { kid: 'leaked' } }],
    ['token_revoked', { claims: { jti: 'rescinded' } }],
    ['token_not_applicable', { claims: { aud: 'http://localhost/mcp/other' } }],
    ['token_not_applicable', { claims: { phase: 'purchase' } }],
    ['token_not_applicable', { claims: { media_buy_id: 'other' } }],
  ];
  const unbound = { authorized_task: undefined, authorized_payload_hash: undefined };
  const of32 = [
    ['token_invalid', { header: { crit: undefined } }],
    ['token_invalid', { header: { authorized_task: false } }],
    ['token_invalid', { claims: { authorized_payload_hash: undefined } }],
    ['token_invalid', { claims: { ...unbound, sub: 'plan' } }],
    ['token_invalid', { amount: '1000' }],
    ['token_not_applicable', { claims: { authorized_task: 'update_media_buy' } }],
    ['token_not_applicable', { claims: { authorized_payload_hash: 'other' } }],
    ['token_not_applicable', { claims: { authorized_commitment: undefined } }],
    [
      'token_not_applicable',
      { claims: { authorized_commitment: { amount: 1e6, currency: 'EUR' } } },
    ],
    ['token_not_applicable', { amount: 999.99 }],
  ];
  const of31 = [['token_not_applicable', { claims: { sub: 'other plan' } }]];
  for (const [reason, token] of [...cases, ...(isFrom32 ? of32 : of31)]) {
    await assert.rejects(buyer.place({}, token), denied(reason), JSON.stringify(token));
  }
  const good = await buyer.orderOf({}, { amount: 1000 });
  const none = Buffer.from('{"alg":"none","typ":"adcp-gov+jws","kid":"one"}').toString('base64url');
  for (const governance_context of [
    'intent',
    `${none}.${good.governance_context.split('.')[1]}.`,
  ]) {
    const order = { ...good, governance_context };
    await assert.rejects(buyer.send('create_media_buy', order), denied('token_invalid'));
  }
  assert.deepEqual([governor.checks, await stored(buyer)], [[], []]);
  await buyer.send('create_media_buy', good);
});

test('a token serves one request, and the retries of that one', async () => {
  const { governor, buyer } = await start();
  const once = { claims: { jti: 'once' } };
  const order = await buyer.orderOf({}, once);
  governor.amend = () => ({});
  await assert.rejects(buyer.send('create_media_buy', order), { code: 'GOVERNANCE_UNAVAILABLE' });
  governor.amend = (reply) => reply;
  await buyer.send('create_media_buy', order);
  await assert.rejects(buyer.place({}, once), denied('token_replayed'));

  const racing = Array.from({ length: 5 }, () => buyer.place({}, { claims: { jti: 'raced' } }));
  await Promise.allSettled(racing);
  assert.equal((await stored(buyer)).length, 2);
});

test('with no keys, revocations or verdict there is no buy, but one can still be stopped', async () => {
  const { governor, buyer } = await start();
  const { media_buy_id } = await buyer.place();
  const unavailable = { code: 'GOVERNANCE_UNAVAILABLE', recovery: 'transient' };
  const empty = { issuer: governor.url, revoked_kids: [], next_update: inDays(1) };
  const unusable = [
    empty,
    await governor.list({ next_update: inDays(-1) }),
    await governor.list({ next_update: undefined }),
    await governor.list({ issuer: 'https://other.example' }),
    await governor.list({}, (await generateKeyPair('EdDSA')).privateKey),
  ];
  for (const list of [403, 429, 500, { error: 'Try later.' }, ...unusable]) {
    governor.documents[LIST] = list;
    await assert.rejects(buyer.place(), unavailable);
  }
  governor.close();
  await assert.rejects(buyer.place(), unavailable);
  assert.equal((await stored(buyer)).length, 1);
  await buyer.update(media_buy_id, { paused: true });
  await buyer.update(media_buy_id, { canceled: true });
});

test("the agent's own error reaches the buyer, and an approval in 3.0's shape counts", async () => {
  const { governor, buyer } = await start();
  const codes = { PLAN_NOT_FOUND: 'PLAN_NOT_FOUND', AUTH_INVALID: 'GOVERNANCE_UNAVAILABLE' };
  for (const [sent, code] of Object.entries(codes)) {
    governor.amend = () => Promise.reject(new ToolError(sent, 'No.'));
    await assert.rejects(buyer.place(), { code });
  }
  const old = { check_id: 'c', plan_id: 'plan', explanation: 'Fine.', expires_at: inDays(1) };
  for (const reply of [{ status: 'denied' }, { plan_id: 'other' }, { expires_at: inDays(-1) }]) {
    governor.amend = () => ({ ...old, status: 'approved', ...reply });
    await assert.rejects(buyer.place(), { code: 'GOVERNANCE_DENIED' });
  }
  governor.amend = () => ({ ...old, status: 'approved' });
  await buyer.place();
});

test('an order that waited is checked again, after its own token has expired', async (t) => {
  const { governor, buyer } = await start();
  const { task_id } = await buyer.place({ packages: [reserved] });
  const later = Date.now() + 3_600_000;
  t.mock.method(Date, 'now', () => later);
  governor.most = 0;
  await assert.rejects(operator('approve', task_id), { code: 'GOVERNANCE_DENIED' });
  governor.most = 6000;
  assert.match(await operator('approve', task_id), /Approved/);
});

test('a sandbox deployment passes over only an agent that cannot be reached', async () => {
  const { governor, buyer } = await start((await sellerApart({ sandbox: true })).server);
  const large = { packages: [{ ...auction, budget: 7000 }] };
  await assert.rejects(buyer.place(large), { code: 'GOVERNANCE_DENIED' });
  governor.close();
  assert.equal((await buyer.place(large)).total_budget, 7000);
});

test("AdCP 3.2's tools are governed too, by the token alone", { skip: !isFrom32 }, async () => {
  const { governor, buyer } = await start();
  const { client, account } = buyer;
  const { adcp, experimental_features } = await client.getAdcpCapabilities({});
  assert.ok(experimental_features.includes('governance.campaign'));
  assert.ok(adcp.governance_enforcement.tasks.some(({ task }) => task === 'buy_products'));

  const { feed_version } = await client.listProducts({ account });
  const order = { feed_version, start_time: 'asap', end_time: inDays(5), purchases: [auction] };
  await assert.rejects(client.buyProducts(keyed({ account, ...order })), {
    code: 'PERMISSION_DENIED',
  });
  const { media_buy_id, revision } = await buyer.call('buy_products', order);
  const total_budget = { amount: 7000, currency: 'USD' };
  await assert.rejects(buyer.call('control_media_buy', { media_buy_id, revision, total_budget }), {
    code: 'GOVERNANCE_DENIED',
  });
  assert.equal(governor.checks.at(-1).execution_commitment.amount, 6000);
  await client.controlMediaBuy(keyed({ account, media_buy_id, revision, paused: true }));
  await buyer.call('control_media_buy', { media_buy_id, revision: revision + 1, paused: false });
  assert.ok(governor.checks.every((check) => check.plan_id === undefined));

  const { proposals } = await client.requestProposals(
    keyed({ account, brief: 'USD 9,000', criteria: { product_ids: ['open'] } }),
  );
  const { results } = await client.refineProposals(
    keyed({ refinements: [{ proposal_id: proposals[0].proposal_id, action: 'finalize' }] }),
  );
  const { proposal_id, terms_digest: proposal_terms_digest } = results[0].proposal;
  await assert.rejects(buyer.call('accept_proposal', { proposal_id, proposal_terms_digest }), {
    code: 'GOVERNANCE_DENIED',
  });
  assert.equal(
    governor.checks.at(-1).planned_delivery.proposal_terms_digest,
    proposal_terms_digest,
  );
});

test('a buy that is older than its governance is governed from then on', async () => {
  const [governor, plain] = [await startGovernor(), buyerOf(server)];
  const { id: media_buy_id } = await plain.buy({ paused: true });
  const buyer = await governedBuyer(server, governor, plain);
  await assert.rejects(buyer.update(media_buy_id, { paused: false }), {
    code: 'PERMISSION_DENIED',
  });
  await buyer.call('update_media_buy', { media_buy_id, paused: false });
  assert.deepEqual(
    governor.checks.map((each) => each.plan_id),
    [isFrom32 ? undefined : 'plan'],
  );
});
