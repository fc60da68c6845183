import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, unwatchFile, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSellerState } from 'adcp-codegen/runtime';
import { migrationsOf, servicesOf } from 'adcp-codegen/agents/assemble';
import { commandsFor } from 'adcp-codegen/agents/operator/commands';
import { signalsOptions } from 'adcp-codegen/agents/options';
import { followSignals, loadSignals } from 'adcp-codegen/agents/signals/catalogue';
import { createClient } from '../generated/client.js';
import { createServer } from '../generated/server.js';
import { spec } from '../generated/spec.js';
import { test } from './harness.js';
import { closeLater, endpoint, eventually, newDatabase } from './outside.js';
import { env, folder } from './support.js';

const specialisms = ['signal-marketplace', 'signal-owned'];
const written = JSON.parse(readFileSync('signals.json', 'utf8'));
const account = { brand: { domain: 'brand.example' }, operator: 'agency.example' };
const on = (platform, seat) => ({ type: 'platform', platform, ...(seat && { account: seat }) });
const ids = ({ signals }) => signals.map((each) => each.signal_agent_segment_id);
const keyed = (id) => ({ key: { type: 'segment_id', segment_id: id } });
const march = { start: '2026-03-01T00:00:00Z', end: '2026-03-31T23:59:59Z' };
const record = {
  account,
  signal_agent_segment_id: 'hikers',
  pricing_option_id: 'cpm',
  impressions: 10_000,
  vendor_cost: 11,
  currency: 'USD',
};

function load(value) {
  const path = join(folder, `${randomUUID()}.json`);
  writeFileSync(path, `\uFEFF${JSON.stringify(value, null, 2).replaceAll('\n', '\r\n')}`);
  return loadSignals(path, specialisms);
}

async function start({
  put,
  catalogue = load(written),
  priceSignals = (all) => all,
  ...more
} = {}) {
  const settings = {
    ...env,
    ADCP_OUTBOX_SPEED: '600',
    ADCP_BUYER_OPERATORS: 'acme:*,globex:*',
    DATABASE_URL: await newDatabase(),
    ...more,
  };
  const agent = {
    specialisms,
    supported: { billing: ['operator'] },
    rules: { firstStatus: () => 'active' },
    signals: {
      catalogue,
      destinations: put && { put },
      rules: { priceSignals, rankSignals: (all) => all },
    },
  };
  const options = signalsOptions(agent, settings);
  const server = createServer({ ...options, mode: 'test' });
  await server.start();
  const state = await openSellerState(spec, {
    migrations: migrationsOf(agent, settings),
    env: settings,
  });
  closeLater(() => Promise.all([server.close(), state.close()]));
  const staff = { ...state, services: servicesOf(agent, state, settings) };
  const buyer = (id = 'acme') => {
    const client = createClient({ server, caller: { id } });
    const request = { account, signal_agent_segment_id: 'hikers', pricing_option_id: 'cpm' };
    return {
      client,
      activate: (destinations, fields) =>
        client.activateSignal({ ...request, destinations, ...fields }).catch((error) => {
          if (error.taskId) return { task_id: error.taskId };
          throw error;
        }),
      ended: ({ task_id }) =>
        eventually(async () => {
          const task = await client.getTaskStatus({ task_id, include_result: true });
          return task.status !== 'submitted' && task;
        }),
      deployments: async () => {
        const { signals } = await client.getSignals({ account, discovery_mode: 'wholesale' });
        return signals.find((each) => each.signal_agent_segment_id === 'hikers').deployments;
      },
    };
  };
  return {
    ...buyer(),
    buyer,
    options,
    settings,
    operator: (name, ...words) => commandsFor(['signals']).get(name).run(staff, words),
  };
}

test('signals.json: each mistake is named with its place', () => {
  const [first, second] = written.signals;
  for (const [value, message] of [
    [[], /must be an object with signals/],
    [
      { signals: [{ ...first, contries: ['US'], countries: undefined }] },
      /json:\d+:\d+: \/signals\/0\/contries .*Did you mean countries/,
    ],
    [
      { signals: [first, { ...second, coverage_percentage: 140 }] },
      /\/signals\/1\/coverage_percentage/,
    ],
    [
      { signals: [first, { ...second, signal_ref: first.signal_ref }] },
      /\/signals\/1\/signal_ref is already in use/,
    ],
    [{ signals: [{ ...first, deployments: [] }] }, /deployments is filled in for you/],
    [{ signals: [first], destinations: [{ type: 'platform' }] }, /\/destinations\/0/],
  ]) {
    assert.throws(() => load(value), message);
  }
});

test('signals.json: a change is served, and a mistake is not', async (t) => {
  t.mock.method(console, 'error', () => {});
  const path = join(folder, 'followed.json');
  writeFileSync(path, JSON.stringify(written));
  const outcomes = [];
  const served = followSignals(path, ['signal-owned'], (mistake) => outcomes.push(mistake));
  t.after(() => unwatchFile(path));
  // The first look at the file is made on another thread, so write until a change is seen.
  await eventually(() => {
    writeFileSync(path, JSON.stringify({ signals: written.signals.slice(0, 3) }));
    return outcomes.length;
  });
  writeFileSync(path, '{');
  assert.match(await eventually(() => outcomes.at(-1)), /not valid JSON/);
  assert.deepEqual(ids(served), ['subscribers']);
});

test('signals: a search applies names, filters, countries, destinations and pages', async () => {
  const { client } = await start({ catalogue: load({ ...written, destinations: [on('dsp')] }) });
  const find = (fields) => client.getSignals({ signal_spec: 'anything', ...fields });
  const hikers = { source: 'catalog', data_provider_domain: 'provider.example', id: 'hikers' };
  assert.deepEqual(ids(await client.getSignals({ signal_ids: [hikers] })), ['hikers']);
  assert.equal(
    ids(await find({ signal_refs: [written.signals[3].signal_ref] }))[0],
    'recipe_readers',
  );
  assert.deepEqual(ids(await find({ filters: { catalog_types: ['owned'], max_cpm: 1 } })), [
    'recipe_readers',
  ]);
  assert.deepEqual(
    ids(await find({ filters: { data_providers: ['example data'] }, countries: ['DE'] })),
    ['hikers'],
  );
  assert.deepEqual(ids(await find({ filters: { min_coverage_percentage: 20 } })), [
    'recipe_readers',
  ]);
  assert.deepEqual(ids(await find({ destinations: [on('elsewhere')] })), []);

  const [cars] = (await find({ filters: { max_cpm: 2 }, fields: ['pricing_options'] })).signals;
  assert.deepEqual(
    cars.pricing_options.map((each) => each.pricing_option_id),
    ['share'],
  );
  assert.deepEqual(
    [cars.deployments, cars.countries],
    [[{ ...on('dsp'), is_live: false }], undefined],
  );
  const { cursor } = (await find({ max_results: 3 })).pagination;
  assert.deepEqual(ids(await find({ pagination: { cursor } })), ['recipe_readers']);
});

test('signals: a private signal, an unlisted destination and a missing price are refused', async () => {
  const { activate, buyer } = await start({
    catalogue: load({ ...written, destinations: [on('dsp')] }),
    priceSignals: (all, { caller }) => (caller.id === 'acme' ? all : all.slice(2)),
  });
  await assert.rejects(buyer('globex').activate([on('dsp')]), { code: 'REFERENCE_NOT_FOUND' });
  await assert.rejects(activate([on('dsp'), on('other')]), { code: 'UNSUPPORTED_FEATURE' });
  await assert.rejects(activate([on('dsp')], { pricing_option_id: undefined }), /prices: cpm/);
});

test('signals: what the simulator activates is marked, and is not live once an adapter is set', async () => {
  const simulated = await start();
  const reply = await simulated.activate([on('dsp')]);
  assert.deepEqual([reply.sandbox, reply.deployments[0].is_live], [true, true]);
  assert.match(simulated.options.loopbackOnly, /simulated/);

  const calls = [];
  const real = await start({
    put: async (wanted) => calls.push(wanted),
    DATABASE_URL: simulated.settings.DATABASE_URL,
  });
  assert.deepEqual(await real.deployments(), []);
  assert.equal(
    (await real.activate([on('dsp')], { account: { ...account, sandbox: true } })).sandbox,
    true,
  );
  assert.deepEqual([calls, real.options.loopbackOnly], [[], undefined]);
});

test('signals: over HTTP, a task ends with the key, by webhook too, and only its buyer sees it', async () => {
  const answers = [[503], [202], [200, { key: 'junk' }]];
  const adapter = await endpoint(async ({ body }) => answers.shift() ?? [200, keyed(body.id)]);
  const hook = await endpoint();
  const { activate, ended, deployments, buyer } = await start({
    DESTINATIONS_URL: `${adapter.url}/v1`,
    DESTINATIONS_KEY: 'secret',
  });
  const push_notification_config = { url: hook.url, operation_id: 'op' };
  const { result } = await ended(await activate([on('dsp', 'seat')], { push_notification_config }));

  const { path, headers, body } = adapter.calls[3];
  assert.deepEqual([path, headers.authorization], [`/v1/activations/${body.id}`, 'Bearer secret']);
  assert.deepEqual(
    [body.buyer, body.price.cpm, body.destination],
    ['acme', 1.25, on('dsp', 'seat')],
  );
  assert.equal(result.deployments[0].activation_key.segment_id, body.id);
  assert.deepEqual(
    (await eventually(() => hook.calls[0])).body.result.deployments,
    result.deployments,
  );
  assert.deepEqual(await deployments(), result.deployments);
  assert.deepEqual((await activate([on('DSP', 'seat')])).deployments, result.deployments);
  assert.deepEqual(await buyer('globex').deployments(), []);
});

test('signals: one refusal fails the request, and undoes only what that request switched on', async () => {
  const active = new Set();
  const { activate, ended, deployments } = await start({
    async put({ id, isActive, destination: { platform } }) {
      if (isActive && platform === 'closed')
        return active.has('new') ? { refused: 'No such seat.' } : { pending: true };
      active[isActive ? 'add' : 'delete'](platform);
      return keyed(id);
    },
  });
  await ended(await activate([on('old')]));
  const task = await ended(await activate([on('old'), on('new'), on('closed')]));
  assert.equal(task.status, 'failed');
  assert.match(JSON.stringify(task), /platform closed refused the signal. No such seat/);
  assert.deepEqual(
    (await deployments()).map((each) => each.platform),
    ['old'],
  );
  await eventually(() => String([...active]) === 'old');
});

test('signals: a deactivation overtakes an activation, and is retried though it is refused', async () => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const calls = [];
  const { activate, ended, deployments } = await start({
    async put({ id, isActive }) {
      calls.push(isActive);
      await gate;
      return calls.length === 2 ? { refused: 'Not now.' } : keyed(id);
    },
  });
  const first = await activate([on('dsp')]);
  await eventually(() => calls.length);
  await assert.rejects(activate([on('dsp')]), { code: 'INVALID_STATE' });
  const second = await activate([on('dsp')], { action: 'deactivate' });
  release();
  assert.equal((await ended(first)).status, 'canceled');
  assert.equal((await ended(second)).result.deployments[0].is_live, false);
  assert.deepEqual([calls.slice(0, 3), await deployments()], [[true, false, false], []]);
});

test('signals: leaving the account out does not escape its governance agent', async () => {
  const { client, activate } = await start();
  await activate([on('dsp')]);
  const authentication = { schemes: ['Bearer'], credentials: 'c'.repeat(40) };
  const governance_agents = [{ url: 'https://127.0.0.1:1/mcp', authentication }];
  await client.syncGovernance({ accounts: [{ account, governance_agents }] });
  for (const fields of [{}, { account: undefined }, { governance_context: 'junk' }]) {
    await assert.rejects(activate([on('other')], fields), { code: 'PERMISSION_DENIED' });
  }
  assert.equal(
    (await activate([on('dsp')], { action: 'deactivate' })).deployments[0].is_live,
    false,
  );
});

test('signals: a buyer whose only account waits can still search without it', async () => {
  const { client, activate } = (await start({ put: async () => keyed('k') })).buyer('stranger');
  for (const fields of [{}, { account: undefined }])
    await assert.rejects(activate([on('dsp')], fields), { code: 'ACCOUNT_SETUP_REQUIRED' });
  assert.ok(ids(await client.getSignals({ discovery_mode: 'wholesale' })).includes('hikers'));
});

test('signals: the staff can deactivate', async () => {
  const { activate, ended, deployments, operator } = await start({
    put: async ({ id }) => keyed(id),
  });
  await ended(await activate([on('dsp')]));
  const [, id] = /^(act_\w+) {2}live {2}hikers on platform dsp/.exec(await operator('activations'));
  await operator('deactivate', id);
  await eventually(async () => (await deployments()).length === 0);
});

/** Destinations that keep what is on them. One that is `closed` refuses, and one that is `slow` never answers. */
function platforms() {
  const [active, closed] = [new Set(), new Set()];
  return {
    closed,
    hold: (...names) => eventually(() => String([...active].sort()) === String(names)),
    put: async ({ id, isActive, destination: { platform } }) => {
      if (isActive && closed.has(platform)) return { refused: 'No such seat.' };
      if (isActive && platform === 'slow') return { pending: true };
      active[isActive ? 'add' : 'delete'](platform);
      return keyed(id);
    },
  };
}

test("signals: an account's suspension takes them off, and its end brings back those still wanted", async () => {
  const { put, hold, closed } = platforms();
  const { client, activate, ended, deployments, operator } = await start({ put });
  await ended(await activate([on('kept'), on('dropped'), on('gone')]));
  const [{ account_id }] = (await client.listAccounts({})).accounts;
  const other = { ...account, brand: { domain: 'other.example' } };
  await ended(await activate([on('other')], { account: other }));
  const waiting = await activate([on('slow')]);

  await operator('account', account_id, 'suspended');
  await hold('other');
  assert.equal((await ended(waiting)).status, 'canceled');
  await ended(await activate([on('dropped')], { action: 'deactivate' }));

  closed.add('gone');
  await operator('account', account_id, 'active');
  await hold('kept', 'other');
  await eventually(async () => (await deployments()).length === 1);
  await eventually(async () => (await deployments())[0].is_live);
  await operator('account', account_id, 'closed');
  await hold('other');
});

test('signals: those made without an account follow the buyer, and later its only account', async () => {
  const { put, hold } = platforms();
  const { client, activate, ended, operator } = await start({ put });
  await ended(await activate([on('dsp')], { account: undefined }));
  await operator('buyer suspend', 'acme');
  await hold();
  await operator('buyer activate', 'acme');
  await hold('dsp');

  await client.getSignals({ account, discovery_mode: 'wholesale' });
  const [{ account_id }] = (await client.listAccounts({})).accounts;
  await operator('buyer suspend', 'acme');
  await operator('account', account_id, 'suspended');
  await hold();
  await operator('buyer activate', 'acme');
  await eventually(async () => / {2}suspended {2}/.test(await operator('activations')));
  await operator('account', account_id, 'active');
  await hold('dsp');
});

test('signals: billed usage takes credit, and with none left nothing new is activated', async () => {
  const { client, activate, ended, operator } = await start({ put: platforms().put });
  const report = (fields) =>
    client.reportUsage({ reporting_period: march, usage: [{ ...record, ...fields }] });
  await operator('buyer credit', 'acme', '20', 'EUR');
  await assert.rejects(activate([on('dsp')]), /credit only in EUR/);
  await operator('buyer credit', 'acme', '25', 'USD');
  await report({});
  await report({ final: false });
  await report({ account: { ...account, sandbox: true } });
  await ended(await activate([on('dsp')]));

  await report({});
  await assert.rejects(activate([on('new')]), { code: 'BUDGET_EXCEEDED' });
  assert.equal((await activate([on('dsp')])).deployments[0].is_live, true);
  await report({ final: true, finalized_at: '2026-04-02T00:00:00Z', impressions: 24_000 });
  assert.match(await operator('buyer paid', 'acme', '10', 'USD'), /and \D*20(\.00)?\D* committed/);
  assert.equal((await ended(await activate([on('new')]))).status, 'completed');
});

const bridged = { skip: !existsSync(new URL('../generated/releases/3.0.ts', import.meta.url)) };

test(
  'signals: a buyer on 3.0 finds those that it can read, and activates one',
  bridged,
  async () => {
    const [{ coverage_percentage: _unknown, ...first }, ...others] = written.signals;
    const catalogue = load({ signals: [first, ...others] });
    const { client, activate, ended } = await start({ catalogue, put: platforms().put });
    const pin = { adcp_version: '3.0' };
    const all = ids(await client.getSignals({ signal_spec: 'anything' }));
    assert.deepEqual(
      ids(await client.getSignals({ ...pin, signal_spec: 'anything' })),
      all.slice(1),
    );
    await ended(await activate([on('dsp')], pin));
    const signal_ids = [
      { source: 'catalog', data_provider_domain: 'provider.example', id: 'hikers' },
    ];
    const [found] = (await client.getSignals({ ...pin, account, signal_ids })).signals;
    assert.deepEqual([found.signal_id, found.deployments[0].is_live], [signal_ids[0], true]);
  },
);

test('signals: usage is billed once, at the agreed price, and a final record replaces the rest', async () => {
  let cpm = 1.25;
  const { client, activate, ended, operator } = await start({
    put: async ({ id }) => keyed(id),
    priceSignals: (all) =>
      all.map((each) => ({ ...each, pricing_options: [{ ...each.pricing_options[0], cpm }] })),
  });
  await ended(await activate([on('dsp')]));
  cpm = 9;
  const report = (changes, idempotency_key = randomUUID()) =>
    client.reportUsage({
      idempotency_key,
      reporting_period: march,
      usage: changes.map((each) => ({ ...record, ...each })),
    });
  const costs = async () =>
    (await operator('usage', '2026-03'))
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(',').slice(-2).join());

  const faulty = [
    { currency: 'EUR' },
    { pricing_option_id: 'free' },
    { signal_agent_segment_id: 'x' },
  ];
  const batch = [{}, { final: false }, { account: { ...account, sandbox: true } }, ...faulty];
  const key = randomUUID();
  await report(batch, key);
  const { accepted, errors } = await report(batch, key);
  assert.equal(accepted, 3);
  assert.deepEqual(
    errors.map(({ field }) => field),
    ['usage[3].currency', 'usage[4].pricing_option_id', 'usage[5].signal_agent_segment_id'],
  );
  assert.deepEqual(await costs(), ['11,12.5']);
  await report([
    { final: true, finalized_at: '2026-04-02T00:00:00Z', impressions: 8000, vendor_cost: 10 },
  ]);
  assert.deepEqual(await costs(), ['10,10']);
});
