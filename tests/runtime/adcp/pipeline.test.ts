import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { checkGovernance } from '../../../generated/tools/check-governance.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getMediaBuys } from '../../../generated/tools/get-media-buys.js';
import { validateError } from '../../../generated/validators/core/error.js';
import { spec } from '../../../generated/spec.js';
import { errorOutcome } from '../../../runtime/adcp/protocol/envelope.js';
import { AdcpError } from '../../../runtime/adcp/api/error.js';
import { paginate } from '../../../runtime/adcp/api/pagination.js';
import { checkRequest } from '../../../runtime/adcp/protocol/request.js';
import { releaseOf } from '../../../runtime/adcp/protocol/release-name.js';
import { ServedReleases } from '../../../runtime/adcp/protocol/versions.js';
import { createDispatcher } from '../../../runtime/dispatch/dispatcher.js';
import { defineTool } from '../../../runtime/tool.js';
import { bought, buy, codeOf, environment, gate, seller, tests } from '../support/seller.js';

const reading = (body, options) => seller({ handlers: [getMediaBuys.implement(body)], ...options });
const nothing = () => ({ media_buys: [] });

tests('envelope and guard', (test) => {
  test("the envelope is added to a copy, with the request's context and no other", async () => {
    const reply = Object.freeze({ media_buys: [], context: { invented: true } });
    const { call } = await reading(() => reply);
    const envelope = { media_buys: [], status: 'completed', adcp_version: '3.1' };
    assert.equal(await call('get_media_buys', {}), envelope);
    const context = { trace: [1, { deep: null }] };
    assert.equal(await call('get_media_buys', { context, newer: 1 }), { ...envelope, context });
  });

  test('an undeclared field is left out and logged, and fails the call when strict', async () => {
    const body = () => ({ media_buys: [], sandbx: true, ext: { acme: { any: 1 } } });
    const { call, logs, dispatcher } = await reading(body);
    const reply = await call('get_media_buys', {});
    assert.equal([reply.sandbx, reply.ext], [undefined, { acme: { any: 1 } }]);
    const [{ level, tool, undeclared }] = logs;
    assert.equal([level, tool], [50, 'get_media_buys']);
    assert.equal(undeclared, [{ pointer: '/sandbx', likely: 'sandbox' }]);

    const strict = { tool: 'get_media_buys', input: {}, caller: { id: 'a' }, strict: true };
    assert.match((await dispatcher.call(strict)).prose, 'did you mean `sandbox`');
    for (const mode of ['dev', 'test']) {
      const shop = await reading(body, { mode });
      assert.match((await shop.call('get_media_buys', {})).adcp_error.message, 'sandbx');
    }
  });

  test('a reply that breaks the schema is never sent, and only the log says why', async () => {
    const cyclic = { media_buys: [], ext: {} };
    cyclic.ext.self = cyclic;
    const replies = [{ mediabuys: [] }, undefined, cyclic, { media_buys: [], ext: { big: 1n } }];
    for (const reply of replies) {
      const { call, logs } = await reading(() => reply);
      const { code, message } = (await call('get_media_buys', {})).adcp_error;
      assert.is(code, 'CONFIGURATION_ERROR');
      assert.not.match(message, 'media_buys');
      assert.match(logs[0].msg, reply?.mediabuys ? 'did you mean `media_buys`' : 'reply refused');
    }
  });

  test("where the schema does not declare status, the envelope's goes out and a handler's does not", async () => {
    const verdict = { check_id: '1', verdict: 'denied', plan_id: 'p', explanation: 'No.' };
    const findings = [{ category_id: 'c', severity: 'critical', explanation: 'No.' }];
    const handlers = [checkGovernance.implement(({ ext }) => ({ ...verdict, findings, ...ext }))];
    const { call, logs } = await seller({ handlers });
    const request = { plan_id: 'p', caller: 'https://buyer.example' };
    assert.equal([(await call('check_governance', request)).status, logs], ['completed', []]);
    const drifted = await call('check_governance', { ...request, ext: { status: 'denied' } });
    assert.equal([drifted.status, logs[0].undeclared[0].pointer], ['completed', '/status']);
  });
});

tests('requests', (test) => {
  test('an invalid request names its field, echoes its context and runs nothing', async () => {
    const { call } = await seller({ handlers: [createMediaBuy.implement(assert.unreachable)] });
    const packages = [{ product_id: 'p', pricing_option_id: 'o', budget: 'much' }];
    const reply = await call('create_media_buy', buy({ packages, context: { a: 1 } }));
    const { code, field, recovery, issues } = reply.adcp_error;
    assert.equal([code, field, recovery], ['INVALID_REQUEST', 'packages[0].budget', 'correctable']);
    assert.is(issues[0].pointer, '/packages/0/budget');
    assert.equal(
      [reply.status, reply.context, reply.errors],
      ['failed', { a: 1 }, [reply.adcp_error]],
    );
    assert.is(codeOf(await call('create_media_buy', [])), 'INVALID_REQUEST');
    assert.is(
      codeOf(await call('create_media_buy', buy({ po_number: '\ud800' }))),
      'INVALID_REQUEST',
    );
  });

  test('a credential at any depth is refused and not echoed', async () => {
    const { call } = await reading(nothing);
    const inExt = await call('get_media_buys', { ext: { a: [{ meta_access_token: 's3' }] } });
    const inContext = await call('get_media_buys', { context: { API_KEY: 's3' } });
    assert.is(inExt.adcp_error.field, 'ext.a[0].meta_access_token');
    for (const reply of [inExt, inContext]) {
      assert.equal([codeOf(reply), reply.adcp_error.recovery], ['CREDENTIAL_IN_ARGS', 'terminal']);
      assert.not.match(JSON.stringify(reply), 's3');
    }
  });

  test('a key that the schema declares does not hide a credential after it', () => {
    const tool = { request: { fields: () => ({ plain: ['jwks_uri'] }), validate: () => [] } };
    const check = (input) => checkRequest(tool, input, new ServedReleases(spec)).request;
    assert.equal(check({ jwks_uri: 'a' }), { jwks_uri: 'a' });
    assert.throws(
      () => check({ jwks_uri: 'a', ext: { api_key: 's3' } }),
      (error) => error.code === 'CREDENTIAL_IN_ARGS' && error.options.field === 'ext.api_key',
    );
  });

  test('a pin is met by the served release or a later minor of its major', () => {
    const isServed = (version, adcp_version, adcp_major_version) => {
      try {
        new ServedReleases({ version }).candidates('get_products', {
          adcp_version,
          adcp_major_version,
        });
        return true;
      } catch (error) {
        assert.is(error.code, 'VERSION_UNSUPPORTED');
        return false;
      }
    };
    const accepted = [
      ['3.1.18'],
      ['3.1.18', '3.1', 3],
      ['3.1.18', '3.10'],
      ['3.1.18', '3.2-beta.5'],
      ['3.2.0-beta.5', '3.2-beta.5'],
    ];
    for (const pins of accepted) assert.ok(isServed(...pins), pins.join());
    for (const pins of [['3.0'], ['4.0'], ['3.1-beta'], ['3.1', 4], [undefined, 2]]) {
      assert.not(isServed('3.1.18', ...pins), pins.join());
    }
    assert.not(isServed('3.2.0-beta.5', '3.2'));
  });

  test('an account is resolved for its caller, and anonymous callers get none', async () => {
    const resolveAccount = ({ account_id }, { caller }) =>
      account_id === caller.id ? { id: `of-${caller.id}`, sandbox: false } : undefined;
    const handlers = [
      createMediaBuy.implement((_request, { account }) => bought(account.id)),
      getMediaBuys.implement(nothing),
    ];
    const { call } = await seller({ handlers, resolveAccount, anonymous: ['get_media_buys'] });
    const account = { account_id: 'buyer' };
    assert.is((await call('create_media_buy', buy({ account }))).media_buy_id, 'of-buyer');
    assert.is(
      codeOf(await call('create_media_buy', buy({ account }), 'rival')),
      'ACCOUNT_NOT_FOUND',
    );
    assert.is(codeOf(await call('create_media_buy', buy(), null)), 'AUTH_MISSING');
    assert.is(codeOf(await call('get_media_buys', { account }, null)), 'AUTH_MISSING');
    assert.is((await call('get_media_buys', {}, null)).status, 'completed');
  });

  test('pages cover a list once, with a cursor exactly when there is more', () => {
    const property = fc.property(
      fc.array(fc.nat()),
      fc.integer({ min: 1, max: 5 }),
      (all, size) => {
        const seen = [];
        let cursor;
        do {
          const { items, pagination } = paginate({ max_results: size, cursor }, all);
          seen.push(...items);
          ({ cursor } = pagination);
          assert.equal(
            [pagination.has_more, 'cursor' in pagination],
            Array(2).fill(seen.length < all.length),
          );
        } while (cursor);
        assert.equal(seen, all);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

tests('errors and limits', (test) => {
  const protocol = { spec, release: releaseOf(spec) };
  const detailsOf = ({ prose }) => JSON.parse(prose.split('\nDetails: ')[1]);

  test('a crash shows its class and an id that finds it in the log', async () => {
    const { call, logs } = await reading(() => {
      throw new RangeError('password at db.internal');
    });
    const reply = await call('get_media_buys', {});
    const { code, recovery, details } = reply.adcp_error;
    assert.equal([code, recovery], ['SERVICE_UNAVAILABLE', 'transient']);
    assert.equal(details, {
      correlation_id: logs[0].correlation_id,
      caused_by: { type: 'RangeError' },
    });
    assert.not.match(JSON.stringify(reply), 'db.internal');
    assert.match(logs[0].err.stack, 'db.internal');
  });

  test('whatever a handler throws, the caller gets a well-formed error', async () => {
    for (const thrown of [null, 'text', Object.create(null), new AdcpError(7, 'm', { field: 7 })]) {
      const { call } = await reading(() => Promise.reject(thrown));
      assert.is(codeOf(await call('get_media_buys', {})), 'SERVICE_UNAVAILABLE');
    }
  });

  test('recovery defaults from the manifest, and retry_after is kept in range', () => {
    const wire = (...args) =>
      errorOutcome(new AdcpError(...args), {}, protocol).structured.value.adcp_error;
    for (const [code, recovery] of Object.entries(spec.errorCodes)) {
      assert.is(wire(code, '').recovery, recovery);
    }
    assert.is(wire('X_ACME_BUSY', '').recovery, 'terminal');
    assert.is(wire('CONFLICT', '', { recovery: 'terminal' }).recovery, 'terminal');
    const delays = [0, 1.2, 1e9, NaN].map((retryAfter) => wire('RATE_LIMITED', '', { retryAfter }));
    assert.equal(
      delays.map((error) => error.retry_after),
      [1, 2, 3600, 1],
    );
  });

  test('details that cannot be sent say why', () => {
    const sent = (details) =>
      detailsOf(errorOutcome(new AdcpError('CONFLICT', '', { details }), {}, protocol));
    assert.equal(sent({ id: 'a', big: 1n }), {
      _truncated: true,
      _reason: 'non_serializable',
      _partial: '{"id":"a"}',
    });
    assert.is(sent({ text: '"'.repeat(5000) })._reason, 'size');
  });

  test('any error is valid and within 4,096 bytes, with details that parse', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('"', '\0', '\nDetails: '),
    );
    const text = fc.tuple(piece, fc.nat(900)).map(([unit, times]) => unit.repeat(times));
    const issue = fc.record({ pointer: text, keyword: fc.constant('type'), message: text });
    const options = fc.record({
      field: text,
      suggestion: text,
      issues: fc.array(issue),
      details: fc.dictionary(fc.string(), fc.oneof(text, fc.bigInt())),
    });
    const property = fc.property(text, text, options, (code, message, given) => {
      const outcome = errorOutcome(new AdcpError(code, message, given), {}, protocol);
      const { adcp_error } = outcome.structured.value;
      assert.equal(validateError(adcp_error), []);
      assert.equal(JSON.stringify(detailsOf(outcome)), JSON.stringify(adcp_error.details));
      return [outcome.prose, outcome.structured.json].every(
        (out) => Buffer.byteLength(out) <= 4096,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('each caller has its own rate limit, which the environment overrides', async () => {
    const { call } = await reading(nothing, { rateLimit: 0, env: { ADCP_RATE_LIMIT: '0.01' } });
    await call('get_media_buys', {});
    const { code, retry_after } = (await call('get_media_buys', {})).adcp_error;
    assert.ok(code === 'RATE_LIMITED' && retry_after > 1);
    assert.is((await call('get_media_buys', {}, 'other')).status, 'completed');
  });

  test('the signal aborts when time is up and when the caller goes away', async () => {
    const reasons = [];
    const started = gate();
    const hang = (_request, { signal }) =>
      new Promise((_resolve, reject) => {
        signal.addEventListener(
          'abort',
          () => (reasons.push(signal.reason.name), reject(signal.reason)),
        );
        started.open();
      });
    const { call, dispatcher } = await reading(hang, { handlerTimeoutMs: 50 });
    const onCancel = (cancel) => void started.opened.then(cancel);
    await dispatcher.call({ tool: 'get_media_buys', input: {}, caller: { id: 'a' }, onCancel });
    assert.is((await call('get_media_buys', {})).adcp_error.recovery, 'transient');
    assert.equal(reasons, ['AbortError', 'TimeoutError']);
  });

  test("another tree gets the guard and the limits, and none of AdCP's rules", async () => {
    const tool = defineTool({ ...getMediaBuys, adcp: undefined });
    const handler = tool.implement((_request, { services }) => ({ ...services.reply, extra: 1 }));
    const reply = { media_buys: [], status: 'completed' };
    const definition = { tools: [], handlers: { 'a.ts': handler } };
    const dispatcher = createDispatcher(definition, { services: { reply } }, environment());
    const call = (input) => dispatcher.call({ tool: tool.name, input, caller: { id: 'a' } });
    assert.equal((await call({ context: { api_key: 'k' }, adcp_version: '9.0' })).value, reply);
    const failure = await call({ media_buy_ids: 1 });
    assert.equal([failure.code, failure.structured], ['INVALID_REQUEST', undefined]);
    assert.match(failure.prose, 'media_buy_ids: must be an array');
  });
});
