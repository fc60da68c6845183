// Finding signals, and switching them on and off.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from './harness.js';
import { endpoint, eventually } from './outside.js';
import { account, ids, keyed, load, on, platforms, start, written } from './signals-agent.js';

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
