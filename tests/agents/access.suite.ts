// The side routes: each must keep to what the staff have decided, and keep a buyer's text as text.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveAccount } from 'adcp-codegen/agents/accounts/store';
import { servicesOf } from 'adcp-codegen/agents/assemble';
import { reviewApproval } from 'adcp-codegen/agents/buys/approvals';
import { ownPage } from 'adcp-codegen/agents/console/layout';
import { signalsOptions } from 'adcp-codegen/agents/options';
import { loadSignals } from 'adcp-codegen/agents/signals/catalogue';
import { runOperator } from 'adcp-codegen/agents/operator';
import { readAnyAccount } from 'adcp-codegen/agents/operator/interventions';
import { coreRules } from 'adcp-codegen/agents/rules';
import { createClient } from '../generated/client.js';
import { createServer } from '../generated/server.js';
import { catalogue } from './catalogue.js';
import { governedBuyer, startGovernor } from './governed.js';
import { test } from './harness.js';
import { closeLater, newDatabase, sellerApart } from './outside.js';
import { brand, buyerOf, env, folder, keyed, reserved, testSeller } from './support.js';

const live = { putOrder: async () => {}, report: async () => [] };
const accountIdOf = async ({ client }) => (await client.listAccounts({})).accounts[0].account_id;

/** So that no file is followed after its test. Each call's first argument is one tick. */
const stopTimers = (t) => t.mock.method(globalThis, 'setInterval', () => ({ unref() {} })).mock;

test("the staff's pause outlasts a suspension, and their resume does not undo one", async () => {
  const { server, operator } = await sellerApart();
  const buyer = buyerOf(server);
  const [stopped, other] = [await buyer.buy(), await buyer.buy()];
  await operator('buyer suspend', buyer.id);
  await assert.rejects(operator('resume', other.id), /suspended/);
  await operator('pause', stopped.id, 'Under review.');
  assert.match(await operator('buyer activate', buyer.id), /Resumed 1 buy/);
  await assert.rejects(buyer.update(stopped.id, { paused: false }), /Under review/);
  await operator('resume', stopped.id);
  assert.equal((await buyer.read(stopped.id)).status, (await buyer.read(other.id)).status);
});

test('an account that 0.2.0 suspended, with its buys running, can be suspended in full', async () => {
  const { server, seller, operator } = await sellerApart();
  const buyer = buyerOf(server);
  await buyer.buy();
  const id = await accountIdOf(buyer);
  await buyer.buy({ account: { brand, operator: 'other.example' } });
  await saveAccount(seller.db, { ...(await readAnyAccount(seller, id)), status: 'suspended' });
  assert.match(await operator('account', id, 'suspended'), /1 other account.*Paused 2 buys/);
});

test('a proposal for a brand alone holds inventory only for a buyer that could buy it', async () => {
  const { server, operator } = await sellerApart({
    live,
    specialisms: ['sales-proposal-mode'],
    rules: { mustWait: (...given) => coreRules.mustWait(...given) },
    env: { ADCP_BUYER_OPERATORS: 'acme:agency.example' },
  });
  async function finalize({ client }) {
    const search = { buying_mode: 'brief', brief: 'Spend USD 9,000.', brand };
    const [{ proposal_id }] = (await client.getProducts(search)).proposals;
    const refine = [{ scope: 'proposal', proposal_id, action: 'finalize' }];
    const reply = await client.getProducts(keyed({ buying_mode: 'refine', refine, brand }));
    return reply.refinement_applied[0].status;
  }
  const [acme, stranger] = [buyerOf(server, { id: 'acme' }), buyerOf(server)];
  assert.deepEqual([await finalize(acme), await finalize(stranger)], ['applied', 'unable']);

  await assert.rejects(stranger.order(), { code: 'ACCOUNT_SETUP_REQUIRED' });
  await operator('account', await accountIdOf(stranger), 'active');
  assert.equal(await finalize(stranger), 'applied');
  await operator('account', await accountIdOf(stranger), 'suspended');
  assert.equal(await finalize(stranger), 'unable');
});

test('ADCP_BUYER_OPERATORS counts on every route, also for an older account', async () => {
  const seen = new Set();
  const priceProducts = (products, { account }) => (seen.add(account?.operatorVerified), products);
  const { server, seller } = await sellerApart({
    specialisms: ['sales-proposal-mode'],
    rules: { priceProducts },
    env: { ADCP_BUYER_OPERATORS: 'acme:*' },
  });
  const buyer = buyerOf(server, { id: 'acme' });
  const { task_id } = await buyer.order({ packages: [reserved] });
  const id = await accountIdOf(buyer);
  const { operatorVerified: _new, ...older } = await readAnyAccount(seller, id);
  await saveAccount(seller.db, older);

  const { account } = buyer;
  await buyer.client.getProducts({ buying_mode: 'brief', brief: 'Spend USD 9,000.', account });
  await reviewApproval(seller, task_id);
  seen.add((await readAnyAccount(seller, id)).operatorVerified);
  assert.deepEqual([...seen], [true]);
});

test('with no account, only a buyer that is vouched for activates a real signal', async () => {
  const specialisms = ['signal-marketplace', 'signal-owned'];
  async function agentWith(destinations) {
    const signals = {
      catalogue: loadSignals('signals.json', specialisms),
      destinations,
      rules: { priceSignals: (all) => all, rankSignals: (all) => all },
    };
    const rules = { firstStatus: () => 'active' };
    const options = signalsOptions(
      { specialisms, supported: { billing: ['operator'] }, rules, signals },
      {
        ...env,
        ADCP_BUYER_OPERATORS: 'acme:agency.example',
        DATABASE_URL: await newDatabase(),
      },
    );
    const server = createServer({ ...options, mode: 'test' });
    await server.start();
    closeLater(() => server.close());
    return (id, fields) =>
      createClient({ server, caller: { id } }).activateSignal.andWait({
        signal_agent_segment_id: 'hikers',
        pricing_option_id: 'cpm',
        destinations: [{ type: 'platform', platform: 'dsp' }],
        ...fields,
      });
  }
  const sent = [];
  const key = { type: 'segment_id', segment_id: 'k' };
  const real = await agentWith({ put: async ({ buyer }) => (sent.push(buyer), { key }) });
  await assert.rejects(real('stranger'), { code: 'ACCOUNT_SETUP_REQUIRED' });
  const account = { brand, operator: 'agency.example', sandbox: true };
  assert.equal((await real('acme', { account })).sandbox, true);
  assert.equal((await real('acme')).deployments[0].is_live, true);
  assert.deepEqual(sent, ['acme']);
  const simulated = await agentWith(undefined);
  assert.equal((await simulated('stranger')).deployments[0].is_live, true);
});

test('a buyer cannot lengthen the terms that the staff set or approved', async () => {
  const { server, operator } = await sellerApart({
    live,
    rules: { mustWait: (...given) => coreRules.mustWait(...given) },
    env: { ADCP_BUYER_OPERATORS: 'acme:*' },
  });
  async function ask({ client }, payment_terms, agency = 'agency.example') {
    const accounts = [{ brand, operator: agency, billing: 'operator', payment_terms }];
    const [row] = (await client.syncAccounts(keyed({ accounts }))).accounts;
    return row.errors?.[0].code ?? row.payment_terms;
  }
  const refused = 'PAYMENT_TERMS_NOT_SUPPORTED';
  const acme = buyerOf(server, { id: 'acme' });
  assert.deepEqual([await ask(acme, 'prepay'), await ask(acme, 'net_30')], ['prepay', 'net_30']);
  const id = await accountIdOf(acme);
  await operator('terms', id, 'prepay');
  assert.deepEqual([await ask(acme, 'net_30'), await ask(acme)], [refused, 'prepay']);
  assert.equal(await ask(acme, 'net_30', 'other.example'), refused);
  await operator('terms', id, 'net_60');
  assert.deepEqual([await ask(acme, 'net_15'), await ask(acme, 'net_60')], ['net_15', 'net_60']);

  const [approved, waiting] = [buyerOf(server), buyerOf(server)];
  for (const buyer of [approved, waiting]) await ask(buyer, 'prepay');
  await operator('account', await accountIdOf(approved), 'active');
  await operator('terms', await accountIdOf(waiting), 'prepay');
  for (const buyer of [approved, waiting]) assert.equal(await ask(buyer, 'net_30'), refused);
});

test("a governance agent's words reach the staff's terminal as text", async (t) => {
  const settings = { ...env, DATABASE_URL: await newDatabase() };
  const [{ server }, governor] = [await sellerApart({ env: settings }), await startGovernor()];
  const { task_id } = await (await governedBuyer(server, governor)).place({ packages: [reserved] });
  governor.amend = (reply) => ({
    ...reply,
    verdict: 'denied',
    explanation: 'No.\u001B[2K\nApproved.',
  });
  const CATALOGUE = join(folder, 'staff.json');
  writeFileSync(CATALOGUE, JSON.stringify(catalogue));
  stopTimers(t);
  const said = t.mock.method(console, 'error', () => {});
  assert.equal(
    await runOperator(testSeller(), ['approve', task_id], { ...settings, CATALOGUE }),
    1,
  );
  assert.deepEqual(said.mock.calls.at(-1).arguments, ['No.?[2K?Approved.']);
});

test('the console sends a browser on only to its own pages', () => {
  const site = new URL('https://console.example');
  for (const next of ['//other.example', '/.//other.example', 'x:/\\other.example', 'x:other'])
    assert.equal(new URL(ownPage({ var: { site } }, next), site).origin, site.origin, next);
  assert.equal(ownPage({ var: { site } }, '/buys?q=a'), '/buys?q=a');
});

test('a console that starts on a broken catalogue says so, and reads it once mended', async (t) => {
  t.mock.method(console, 'error', () => {});
  const { server, state } = await sellerApart();
  const { task_id } = await buyerOf(server).order({ packages: [reserved] });
  const CATALOGUE = join(folder, 'broken.json');
  writeFileSync(CATALOGUE, '{');
  const timers = stopTimers(t);
  const staff = { ...state, services: servicesOf(testSeller(), state, { CATALOGUE }) };
  const warnings = async () => (await reviewApproval(staff, task_id)).warnings;
  const whileBroken = await warnings();

  writeFileSync(CATALOGUE, JSON.stringify(catalogue));
  timers.calls[0].arguments[0]();
  assert.equal(staff.services.catalogue.problem, undefined);
  assert.deepEqual(await warnings(), []);
  assert.match(whileBroken.join(), /Mend the catalogue/);
});
