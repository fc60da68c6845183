import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { createAdcpDispatcher } from '../../../runtime/adcp/dispatcher.js';
import { ToolError } from '../../../runtime/index.js';
import {
  afterTest,
  environment,
  eventually,
  receiver,
  tests,
} from '../../runtime/support/seller.js';
import { typeErrors } from '../../support/project.js';
import { threeReleases } from './support.js';

const seller = threeReleases();
await seller.generate();
const load = (path) => import(join(seller.root, 'generated', path));
const [{ spec }, { default: v30 }, { default: v31 }, ...modules] = await Promise.all(
  ['spec', 'releases/3.0', 'releases/3.1']
    .concat(
      ['get-products', 'create-media-buy', 'list-products', 'get-adcp-capabilities'].map(
        (name) => `tools/${name}`,
      ),
    )
    .map((path) => load(`${path}.ts`)),
);
const { getProducts, createMediaBuy, listProducts, getAdcpCapabilities } = Object.assign(
  {},
  ...modules,
);

const decided = {
  requests: { 'GetProductsIn.brief': (brief) => brief.slice(0, 10) },
  replies: {
    'Product.format': 'omit',
    'Product.state': 'refuse',
    'CreateMediaBuyOut.status': 'refuse',
  },
};

async function serve({
  products = [],
  buy = () => ({ id: 'b', note: 'n' }),
  functions = decided,
  ...options
} = {}) {
  const seen = [];
  const handlers = [
    getProducts.implement(
      async (request, { release }) => (seen.push({ request, release }), { products }),
    ),
    createMediaBuy.implement(buy),
    listProducts.implement(async () => ({ count: 1 })),
  ];
  const earlier = [v31, v30].map((release) => ({ ...release, functions: () => [functions] }));
  const definition = {
    spec,
    earlier,
    tools: [getAdcpCapabilities],
    handlers: Object.fromEntries(handlers.entries()),
  };
  const around = environment({ mode: 'test', env: { ADCP_WEBHOOKS: 'loopback' } });
  const dispatcher = createAdcpDispatcher(definition, options, around);
  afterTest(() => dispatcher.close());
  await dispatcher.start();
  const call = async (tool, input) => {
    const outcome = await dispatcher.call({ tool, input, caller: { id: 'buyer' } });
    return JSON.parse(outcome.ok ? outcome.json : outcome.structured.json);
  };
  return { call, seen, dispatcher };
}

tests('several releases', (test) => {
  test('a request is served in the release that its pins choose', async () => {
    const { call, seen } = await serve();
    for (const [pins, release] of [
      [{}, '3.2'],
      [{ adcp_version: '3.0' }, '3.0'],
      [{ adcp_version: '3.1', adcp_major_version: 3 }, '3.1'],
      [{ adcp_version: '3.7' }, '3.2'],
      [{ adcp_version: '3.2-beta.5' }, '3.1'],
      [{ adcp_major_version: 3 }, '3.0'],
      [{ adcp_major_version: 3, limit: 50 }, '3.1'],
    ]) {
      assert.is((await call('get_products', pins)).adcp_version, release, JSON.stringify(pins));
      assert.is(seen.at(-1).release, release);
    }
    for (const pins of [{ adcp_version: '4.0' }, { adcp_version: '3.1', adcp_major_version: 4 }]) {
      const { code, details } = (await call('get_products', pins)).adcp_error;
      assert.equal(
        [code, details.supported_versions],
        ['VERSION_UNSUPPORTED', ['3.0', '3.1', '3.2']],
      );
    }
    assert.is((await call('list_products', { adcp_major_version: 3 })).adcp_version, '3.2');
    assert.match(
      (await call('list_products', { adcp_version: '3.1' })).adcp_error.message,
      '"3.2"',
    );
    const { adcp } = await call('get_adcp_capabilities', { adcp_major_version: 3 });
    assert.equal(adcp.supported_versions, ['3.0', '3.1', '3.2']);
    const byTheLetter = await serve({ majorOnlyRelease: 'newest' });
    assert.is(
      (await byTheLetter.call('get_products', { adcp_major_version: 3 })).adcp_version,
      '3.2',
    );
  });

  test('a request is judged by its own release, and reaches the handler lifted', async () => {
    const { call, seen, dispatcher } = await serve();
    const refused = await call('get_products', { adcp_version: '3.0', limit: 50 });
    assert.equal([refused.adcp_error.field, refused.adcp_version], ['limit', '3.0']);
    await call('get_products', { adcp_version: '3.0', brief: 'cars for the young' });
    assert.is(seen[0].request.brief, 'cars for t');
    assert.match(dispatcher.tools[0].inputSchema.text, '"legacy"');
  });

  test('a reply loses what the release lacks, at any depth, and the original stays whole', async () => {
    const plain = { id: 'a', format: 'f', price: { amount: 1 } };
    const products = [
      { ...plain, card: 'c', channels: ['audio', 'display'], bundled: [{ ...plain, card: 'c' }] },
      { ...plain, channels: ['audio'] },
      { id: 'no format' },
    ];
    const before = structuredClone(products);
    const { call } = await serve({ products });
    assert.equal((await call('get_products', { adcp_version: '3.0' })).products, [
      { ...plain, channels: ['display'], bundled: [plain] },
      plain,
    ]);
    assert.equal((await call('get_products', { adcp_version: '3.1' })).products, before);
    assert.equal(products, before);
  });

  test('a frozen product is lowered once, unless a function has a say in it', async () => {
    let calls = 0;
    const replies = { ...decided.replies, 'Product.format': () => `call ${++calls}` };
    const products = [{ id: 'a', format: 'f', card: 'c' }, { id: 'b' }].map(Object.freeze);
    const { dispatcher } = await serve({ products, functions: { ...decided, replies } });
    const call = { tool: 'get_products', input: { adcp_version: '3.0' }, caller: { id: 'buyer' } };
    const first = (await dispatcher.call(call)).value.products;
    const second = (await dispatcher.call(call)).value.products;
    assert.is(first[0], second[0]);
    assert.equal(second, [
      { id: 'a', format: 'f' },
      { id: 'b', format: 'call 2' },
    ]);
  });

  test('a value with no equal is refused, or becomes what a function makes of it', async () => {
    const products = [{ id: 'a', state: 'retired' }];
    const refused = await (await serve({ products })).call('get_products', { adcp_version: '3.1' });
    assert.match(refused.adcp_error.message, /no form in AdCP 3.1.*bridges\/3.1.ts/);
    const replies = {
      ...decided.replies,
      'Product.state': () => 'live',
      'Product.format': (_, { id }) => `of ${id}`,
    };
    const { call } = await serve({ products, functions: { ...decided, replies } });
    const reply = await call('get_products', { adcp_version: '3.0' });
    assert.equal(reply.products, [{ id: 'a', state: 'live', format: 'of a' }]);
  });

  test('a field that a function misspells is caught like one of a handler', async () => {
    const tools = { create_media_buy: { reply: (lowered) => ({ ...lowered, statsu: 'active' }) } };
    const { call } = await serve({ functions: { ...decided, tools } });
    const reply = await call('create_media_buy', { adcp_version: '3.0' });
    assert.match(reply.adcp_error.message, /statsu.*did you mean `status`/);
  });

  test("a call's status never passes for a buy's, in the reply or in its replay", async () => {
    const { call } = await serve();
    const request = { adcp_version: '3.0', idempotency_key: randomUUID() };
    assert.equal(await call('create_media_buy', request), { id: 'b', adcp_version: '3.0' });
    const replay = await call('create_media_buy', request);
    assert.equal(replay, { id: 'b', adcp_version: '3.0', replayed: true });
  });

  test("errors, task results and webhooks come in the buyer's release", async () => {
    const { received, origin } = await receiver();
    const tools = { create_media_buy: { reply: (lowered) => ({ ...lowered, status: 'active' }) } };
    const { call } = await serve({
      functions: { ...decided, tools, errorCodes: { BUDGET_TOO_LOW: 'INVALID_REQUEST' } },
      buy: async (request, { submit, tasks, caller }) => {
        if (!request.push_notification_config) throw new ToolError('BUDGET_TOO_LOW', 'Too low.');
        const task = submit();
        const key = { callerId: caller.id, taskId: task.task_id };
        await tasks.complete(key, createMediaBuy, { id: 'b', note: 'n' });
        return task;
      },
    });
    const codeIn = async (adcp_version) =>
      (await call('create_media_buy', { adcp_version })).errors[0].code;
    assert.equal([await codeIn('3.0'), await codeIn('3.1')], ['INVALID_REQUEST', 'BUDGET_TOO_LOW']);

    const push_notification_config = { url: `${origin}/hook` };
    const { task_id } = await call('create_media_buy', {
      adcp_major_version: 3,
      push_notification_config,
    });
    const lowered = { id: 'b', status: 'active', adcp_version: '3.0' };
    assert.equal(JSON.parse((await eventually(() => received[0])).body).result, lowered);
    const poll = (adcp_version) =>
      call('tasks/get', { task_id, include_result: true, adcp_version });
    assert.equal((await poll('3.0')).result, lowered);
    assert.is((await poll('3.2')).result.note, 'n');
  });

  test('an undecided gap omits what the release cannot say, but never hides a record', async () => {
    const functions = {};
    const old = { adcp_version: '3.0' };
    const retired = await serve({
      functions,
      products: [{ id: 'a', format: 'f', state: 'retired' }],
    });
    assert.equal((await retired.call('get_products', old)).products, [{ id: 'a', format: 'f' }]);

    const { call, seen } = await serve({
      functions,
      products: [{ id: 'a', format: 'f' }, { id: 'b' }],
    });
    assert.match((await call('get_products', old)).adcp_error.message, 'map Product.format');
    const long = await call('get_products', { ...old, brief: 'cars for the young' });
    assert.equal([long.adcp_error.field, seen.length], ['brief', 1]);
    assert.is((await call('get_products', {})).products.length, 2);
  });

  test('a renamed field refuses only the messages that hold it, until it is mapped', async () => {
    const old = { adcp_version: '3.0' };
    const priced = { id: 'a', format: 'f', currency_code: 'USD' };
    const { call, seen } = await serve({ products: [priced] });
    assert.match(
      (await call('get_products', { ...old, region: 'eu' })).adcp_error.message,
      'region',
    );
    assert.is(seen.length, 0);
    assert.match((await call('get_products', old)).adcp_error.message, 'map Product.currency');

    const functions = {
      requests: { 'GetProductsIn.region_code': (_, { region }) => region },
      replies: { 'Product.currency': (_, product) => product.currency_code },
    };
    const mapped = await serve({ products: [priced], functions });
    const { products } = await mapped.call('get_products', { ...old, region: 'eu' });
    assert.equal([mapped.seen[0].request.region_code, products[0].currency], ['eu', 'USD']);
  });

  test('tsc checks a decision and demands none, and the file that holds it is kept', async () => {
    const own = threeReleases();
    await own.generate();
    assert.not(existsSync(join(own.root, 'generated/validators/v3.0/price.ts')), 'a shared schema');
    assert.is(typeErrors(own.root), '');

    const bridge = own
      .read('handlers/bridges/3.1.ts')
      .replace('replies: {}', `replies: { 'Product.state': () => 'gone' }`);
    own.write({
      'handlers/get-products.ts': own
        .read('handlers/get-products.ts')
        .replace('.stub(', '.implement('),
      'handlers/bridges/3.1.ts': bridge,
    });
    assert.not(existsSync(join(own.root, 'generated/types/v3.1')), 'types that nothing reads');
    await own.generate();
    const errors = typeErrors(own.root);
    assert.match(errors, /bridges\/3.1.ts.*gone/);
    assert.not.match(errors, 'generated/');

    assert.equal((await own.generate()).changes, []);
    rmSync(join(own.root, 'spec/.releases'), { recursive: true });
    assert.match(
      (await own.generate()).warnings,
      'bridges/3.1.ts: This release is no longer served',
    );
    assert.equal(own.tree('handlers/bridges'), { '3.1.ts': bridge });
    assert.not(existsSync(join(own.root, 'generated/releases')));
  });
});
