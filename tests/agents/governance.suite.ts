import assert from 'node:assert/strict';
import { test } from './harness.js';
import { createToolServer } from 'adcp-codegen/runtime';
import { checkGovernance } from '../generated/tools/check-governance.js';
import { closeLater, sellerApart, tlsServer } from './outside.js';
import { auction, buyerOf, inDays, keyed, reserved } from './support.js';

const credentials = 'g'.repeat(32);
const governed = { plan_id: 'plan', governance_context: 'intent' };
const { server, operator } = await sellerApart();

/** An MCP agent that allows a budget up to `plan.most`. */
async function startAgent() {
  const plan = { most: 6000, checks: [] };
  const handler = checkGovernance.implement((request) => {
    plan.checks.push(request);
    const reply = {
      status: 'completed',
      check_id: 'c',
      ...(request.plan_id ? { plan_id: request.plan_id } : { check_type: 'execution' }),
      explanation: 'By the plan.',
    };
    if (request.planned_delivery.total_budget <= plan.most) {
      return {
        ...reply,
        verdict: 'approved',
        expires_at: inDays(1),
        governance_context: `token-${plan.checks.length}`,
      };
    }
    return {
      ...reply,
      verdict: 'denied',
      findings: [{ category_id: 'budget', severity: 'critical', explanation: 'Too much.' }],
    };
  });
  const env = { ADCP_API_KEYS: `seller:${credentials}`, LOG_LEVEL: 'silent' };
  const agent = createToolServer({ tools: [], handlers: { handler } }, { env });
  closeLater(() => agent.close());
  await agent.start();
  const front = await tlsServer((request, response) =>
    agent.middleware(request, response, () => response.end()),
  );
  return { plan, agent: front, url: `${front.url}/mcp` };
}

async function governedBuyer(url, seller = server, buyer = buyerOf(seller)) {
  const governance_agents = [{ url, authentication: { schemes: ['Bearer'], credentials } }];
  const { accounts } = await buyer.client.syncGovernance(
    keyed({ accounts: [{ account: buyer.account, governance_agents }] }),
  );
  assert.equal(accounts[0].status, 'synced');
  return buyer;
}

const stored = async (buyer) =>
  (await buyer.list({ status_filter: 'pending_creatives' })).media_buys;

test('spend is committed only once the agent allows it', async () => {
  const { plan, url } = await startAgent();
  const buyer = await governedBuyer(url);
  await assert.rejects(buyer.order({ plan_id: 'plan' }), {
    code: 'PERMISSION_DENIED',
    field: 'governance_context',
  });
  await assert.rejects(buyer.order({ ...governed, packages: [{ ...auction, budget: 7000 }] }), {
    code: 'GOVERNANCE_DENIED',
  });
  assert.deepEqual(await stored(buyer), []);

  const { id, packageId } = await buyer.buy(governed);
  const setBudget = (budget) => buyer.update(id, { packages: [{ package_id: packageId, budget }] });
  await setBudget(2000);
  await assert.rejects(setBudget(9000), { code: 'GOVERNANCE_DENIED' });
  assert.equal((await buyer.read(id)).total_budget, 2000);
  assert.deepEqual(
    plan.checks.map((each) => [
      each.phase,
      each.governance_context,
      each.planned_delivery.total_budget,
    ]),
    [
      ['purchase', 'intent', 7000],
      ['purchase', 'intent', 1000],
      ['modification', 'token-2', 2000],
      ['modification', 'token-3', 9000],
    ],
  );
});

test('with no verdict there is no buy, but a buy can still be stopped', async () => {
  const { agent, url } = await startAgent();
  const buyer = await governedBuyer(url);
  const { id } = await buyer.buy(governed);
  agent.close();
  await assert.rejects(buyer.order(governed), {
    code: 'GOVERNANCE_UNAVAILABLE',
    recovery: 'transient',
  });
  assert.equal((await stored(buyer)).length, 1);
  await buyer.update(id, { paused: true });
  await buyer.update(id, { canceled: true });

  const babbler = await tlsServer((_request, response) => response.end('{"verdict":"approved"}'));
  await assert.rejects((await governedBuyer(babbler.url)).order(governed), {
    code: 'GOVERNANCE_UNAVAILABLE',
  });
});

test('an order that waited for approval is checked again before it is booked', async () => {
  const { plan, url } = await startAgent();
  const { task_id } = await (await governedBuyer(url)).order({ ...governed, packages: [reserved] });
  plan.most = 0;
  await assert.rejects(operator('approve', task_id), { code: 'GOVERNANCE_DENIED' });
  plan.most = 6000;
  assert.match(await operator('approve', task_id), /Approved/);
});

test('a sandbox deployment passes over only an agent that cannot be reached', async () => {
  const sandbox = (await sellerApart({ sandbox: true })).server;
  const { agent, url } = await startAgent();
  const buyer = await governedBuyer(url, sandbox);
  const large = { ...governed, packages: [{ ...auction, budget: 7000 }] };
  await assert.rejects(buyer.order(large), { code: 'GOVERNANCE_DENIED' });
  agent.close();
  assert.equal((await buyer.buy(large)).total_budget, 7000);
});

test(
  "AdCP 3.2's tools ask the agent too, by its token alone",
  { skip: !buyerOf(server).client.buyProducts },
  async () => {
    const { plan, url } = await startAgent();
    const { client, account } = await governedBuyer(url);
    const { feed_version } = await client.listProducts({ account });
    const order = {
      account,
      feed_version,
      start_time: 'asap',
      end_time: inDays(5),
      purchases: [auction],
    };
    const governance_context = 'intent';
    await assert.rejects(client.buyProducts(keyed(order)), { code: 'PERMISSION_DENIED' });
    const { media_buy_id, revision } = await client.buyProducts(
      keyed({ ...order, governance_context }),
    );
    const total_budget = { amount: 7000, currency: 'USD' };
    await assert.rejects(
      client.controlMediaBuy(keyed({ account, media_buy_id, revision, total_budget })),
      { code: 'GOVERNANCE_DENIED' },
    );
    const { phase, planned_delivery, execution_commitment } = plan.checks.at(-1);
    assert.deepEqual(
      [phase, planned_delivery.media_buy_id, execution_commitment.amount],
      ['modification', media_buy_id, 6000],
    );

    const { proposals } = await client.requestProposals(
      keyed({ account, brief: 'USD 9,000', criteria: { product_ids: ['open'] } }),
    );
    const { results } = await client.refineProposals(
      keyed({ refinements: [{ proposal_id: proposals[0].proposal_id, action: 'finalize' }] }),
    );
    const { proposal_id, terms_digest: proposal_terms_digest } = results[0].proposal;
    await assert.rejects(
      client.acceptProposal(
        keyed({ account, proposal_id, proposal_terms_digest, governance_context }),
      ),
      { code: 'GOVERNANCE_DENIED' },
    );
    assert.equal(plan.checks.at(-1).planned_delivery.proposal_terms_digest, proposal_terms_digest);
  },
);

test('a buy that is older than its governance can be resumed, and a pause meets no conflict', async () => {
  const { plan, url } = await startAgent();
  const buyer = buyerOf(server);
  const { id, packageId } = await buyer.buy();
  await governedBuyer(url, server, buyer);
  const pacing = { packages: [{ package_id: packageId, pacing: 'asap' }] };
  await Promise.all([buyer.update(id, pacing), buyer.update(id, { paused: true })]);

  const token = `e30.${Buffer.from('{"sub":"plan"}').toString('base64url')}.c2ln`;
  await buyer.update(id, { paused: false, governance_context: token });
  assert.deepEqual(
    plan.checks.map((each) => each.plan_id),
    ['plan'],
  );
});
