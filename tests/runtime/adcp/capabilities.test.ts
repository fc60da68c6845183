import { rejects } from 'node:assert/strict';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getAdcpCapabilities } from '../../../generated/tools/get-adcp-capabilities.js';
import { getSignals } from '../../../generated/tools/get-signals.js';
import { getTaskStatus } from '../../../generated/tools/get-task-status.js';
import { ControllerError } from '../../../runtime/adcp/api/error.js';
import { bought, buy, codeOf, seller, tests } from '../support/seller.js';

const tools = [getAdcpCapabilities, getTaskStatus];
const selling = createMediaBuy.implement(() => bought());
const signalsStub = getSignals.stub(() => ({ signals: [], cache_scope: 'public' }));
const listed = ({ dispatcher }) => dispatcher.tools.map(({ name }) => name).sort();

tests('boot check and capabilities', (test) => {
  test('a specialism that rests on stubs or missing handlers stops the start, except under dev', async () => {
    const claim = { tools, handlers: [signalsStub], specialisms: ['signal-marketplace'] };
    await rejects(seller(claim), /activate_signal has no handler file/);
    await rejects(seller(claim), /handlers\/get_signals\.ts is a stub \(for signal_marketplace\)/);
    assert.match((await seller({ ...claim, mode: 'dev' })).logs[0].msg, 'is a stub');
    await rejects(
      seller({ specialisms: ['sales_guaranteed'] }),
      /sync_accounts .* list_accounts .* one will do/,
    );
  });

  test('mistakes in the options are named', async () => {
    const start = (options) => seller({ tools, handlers: [selling], ...options });
    await rejects(start({ specialisms: ['sales-guarenteed'] }), /Did you mean "sales_guaranteed"/);
    await rejects(start({ anonymous: ['create_media_by'] }), /Did you mean "create_media_buy"/);
    await rejects(start({ capabilities: { media_by: {} } }), /did you mean `media_buy`/);
    await rejects(
      start({ capabilities: { creative: { has_creative_library: true } } }),
      /sync_creatives/,
    );
    await rejects(start({ env: { ADCP_RATE_LIMIT: 'fast' } }), /ADCP_RATE_LIMIT must be a number/);
    await rejects(start({ idempotency: { replayTtlSeconds: 60 } }), /from 3600 to 604800/);
  });

  test('stubs are served, listed and declared only under dev', async () => {
    for (const mode of ['production', 'test', 'dev']) {
      const shop = await seller({ tools, handlers: [selling, signalsStub], mode });
      const { supported_protocols } = await shop.call('get_adcp_capabilities', {}, null);
      const seen = [
        listed(shop).includes('get_signals'),
        shop.dispatcher.access('get_signals') !== 'unknown',
        supported_protocols.includes('signals'),
      ];
      assert.equal(seen, Array(3).fill(mode === 'dev'), mode);
    }
  });

  test("derived fields win over a handler's, and the protocols filter applies", async () => {
    const boasting = getAdcpCapabilities.implement(() => ({
      adcp: { major_versions: [4], idempotency: { supported: false }, build_version: '1.2.3' },
      supported_protocols: ['brand'],
      specialisms: ['brand-rights'],
      request_signing: { supported: true },
      compliance_testing: { scenarios: ['any'] },
      media_buy: { supports_proposals: false },
    }));
    const { call } = await seller({ handlers: [selling, boasting] });
    const { adcp, webhook_signing, ...rest } = await call('get_adcp_capabilities', {});
    assert.equal(adcp, {
      major_versions: [3],
      supported_versions: ['3.1'],
      build_version: '1.2.3',
      idempotency: { supported: true, replay_ttl_seconds: 86400, in_flight_max_seconds: 30 },
    });
    assert.is(webhook_signing.supported, true);
    assert.equal(rest, {
      status: 'completed',
      adcp_version: '3.1',
      supported_protocols: ['media_buy'],
      media_buy: { supports_proposals: false },
      identity: {
        brand_json_url: 'https://seller.example/.well-known/brand.json',
        key_origins: { webhook_signing: 'https://seller.example' },
      },
    });
    assert.not('media_buy' in (await call('get_adcp_capabilities', { protocols: ['signals'] })));
  });
});

tests('test controller', (test) => {
  const sandbox = { brand: { domain: 'brand.example' }, operator: 'agency.example', sandbox: true };

  async function start(options) {
    const env = { ADCP_SANDBOX: '1', ADCP_WEBHOOKS: 'loopback' };
    const shop = await seller({ tools, handlers: [selling], env, ...options });
    const control = (scenario, params, account = sandbox, caller = 'buyer') =>
      shop.call('comply_test_controller', { scenario, params, account }, caller);
    return { ...shop, control };
  }

  test('it does not exist outside the sandbox', async () => {
    const shop = await start({ env: {}, mode: 'dev' });
    assert.equal(listed(shop), ['create_media_buy', 'get_adcp_capabilities', 'get_task_status']);
    assert.is(codeOf(await shop.control('list_scenarios')), 'UNSUPPORTED_FEATURE');
    assert.not('compliance_testing' in (await shop.call('get_adcp_capabilities', {})));
  });

  test('the stored account decides, and failures have the shape of the controller', async () => {
    const scenarios = {
      whose: async (_params, { account }) => ({ message: account?.id ?? 'none' }),
      stuck: () =>
        Promise.reject(
          new ControllerError('INVALID_STATE', 'No.', { details: { current_state: 'x' } }),
        ),
      crash: () => Promise.reject(new Error('secret')),
    };
    const resolveAccount = ({ account_id: id }) => id && { id, sandbox: id !== 'live' };
    const allows = ({ id }) => id === 'buyer';
    const { control, call } = await start({
      resolveAccount,
      testController: { scenarios, allows },
    });
    assert.is((await control('whose', {}, { account_id: 'test' })).message, 'test');
    assert.is((await control('whose', {}, { sandbox: true })).message, 'none');
    for (const args of [
      [{}, { account_id: 'live', sandbox: true }],
      [{ account_id: 'live' }],
      [{}, {}],
      [{}, sandbox, 'rival'],
    ]) {
      assert.is((await control('whose', ...args)).error, 'FORBIDDEN');
    }
    const { success, error, current_state } = await control('stuck');
    assert.equal([success, error, current_state], [false, 'INVALID_STATE', 'x']);
    assert.is((await control('constructor')).error, 'UNKNOWN_SCENARIO');
    assert.not.match(JSON.stringify(await control('crash')), 'secret');
    const { compliance_testing } = await call('get_adcp_capabilities', {});
    assert.equal((await control('list_scenarios')).scenarios, compliance_testing.scenarios);
  });

  test('a forced arm turns one sandbox call of that caller into a task, which can be completed', async () => {
    const { control, call } = await start();
    const create = (account, caller) => call('create_media_buy', buy({ account }), caller);
    await control('force_create_media_buy_arm', { arm: 'submitted', task_id: 'chosen' });
    assert.is((await create(sandbox, 'rival')).status, 'completed');
    assert.is((await create({ ...sandbox, sandbox: false })).status, 'completed');
    assert.is((await create(sandbox)).task_id, 'chosen');
    assert.is((await create(sandbox)).status, 'completed');

    const complete = (result, ...who) =>
      control('force_task_completion', { task_id: 'chosen', result }, ...who);
    assert.is((await complete(bought(), sandbox, 'rival')).error, 'NOT_FOUND');
    assert.is((await complete({})).error, 'INVALID_PARAMS');
    assert.is((await complete(bought())).current_state, 'completed');
    assert.is((await complete(bought())).error, 'INVALID_TRANSITION');
  });

  test("a live account's task cannot be forced", async () => {
    const handlers = [createMediaBuy.implement((_request, context) => context.submit())];
    const { control, call } = await start({ handlers });
    const { task_id } = await call('create_media_buy', buy());
    const reply = await control(
      'force_task_completion',
      { task_id, result: bought() },
      { sandbox: true },
    );
    assert.is(reply.error, 'FORBIDDEN');
  });
});
