import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pino } from 'pino';
import { answerWithSdk } from '../../runtime/mcp/sdk.js';
import { mcpEndpoint } from '../../runtime/mcp/endpoint.js';
import { createDispatcher } from '../../runtime/dispatch/dispatcher.js';
import { ToolError } from '../../runtime/index.js';
import { bodyText } from '../../runtime/rpc/exchange.js';
import { readSettings } from '../../runtime/server/settings.js';
import { mcpClients } from './support/clients.js';
import { tools } from './support/tools.js';
import {
  bearer,
  call,
  keys,
  modern,
  post,
  rejection,
  rpc,
  send,
  served,
  until,
} from './support/wire.js';

for (const { title, connect, wraps } of mcpClients) {
  test(
    `${title} lists tools, and gets every kind of output and error`,
    served({ env: keys }, async ({ mcp }) => {
      const client = await connect(mcp, 'key:b');
      const listed = (await client.listTools()).tools;
      assert.equal(listed.map(({ name }) => name).sort(), Object.keys(tools).sort());
      const tree = listed.find(({ name }) => name === 'tree');
      assert.is(tree.outputSchema.type, wraps ? 'object' : 'array');
      assert.is(tree.outputSchema.properties?.result.$schema, undefined);

      const run = (name, input = {}) => client.callTool({ name, arguments: input });
      const output = async (name, input) => (await run(name, input)).structuredContent;
      const sent = (value) => (wraps ? { result: value } : value);
      assert.equal(await output('whoami'), { name: 'bob' });
      assert.equal(await output('greet', { name: 'Zoë "\n😀' }), sent('Hi Zoë "\n😀'));
      assert.equal(await output('nothing'), sent(null));
      assert.equal(await output('tree'), sent([1, [2, [3]]]));
      assert.equal((await run('tree')).content, [{ type: 'text', text: '[1,[2,[3]]]' }]);

      const refused = await run('refuse');
      assert.is(refused.isError, true);
      assert.match(refused.content[0].text, /None left\.\nDetails: {"shelf":4}$/);
      assert.is((await run('greet', { name: 4 })).isError, true);
      assert.is((await rejection(run('absent'))).code, -32602);
      await client.close();
    }),
  );

  test(
    `${title} cancels a running call`,
    served({}, async ({ mcp, events }) => {
      const client = await connect(mcp, 'unused');
      const controller = new AbortController();
      const options = { signal: controller.signal };
      const params = { name: 'wait', arguments: { ms: 20_000 } };
      const rest = title === 'MCP 1.x' ? [undefined, options] : [options];
      const pending = rejection(client.callTool(params, ...rest));
      await until(() => events.includes('waiting'));
      controller.abort();
      await pending;
      await until(() => events.includes('aborted'));
      await client.close();
    }),
  );
}

test('the prepared replies are the ones that the SDK gives', async () => {
  const log = pino({ level: 'silent' });
  const handlers = {
    a: tools.echo.implement((request) => request),
    b: tools.tree.implement(() => [1, [2]]),
    c: tools.nothing.implement(() => null),
    d: tools.refuse.implement(() => Promise.reject(new ToolError('NO', 'Not today.'))),
  };
  const dispatcher = createDispatcher({ tools: [], handlers }, {}, { log, mode: 'test', env: {} });
  await dispatcher.start();
  const settings = readSettings({ name: 'shop', description: 'Sells things.' }, {});
  const backend = { settings, log, dispatcher, call: (each) => dispatcher.call(each) };
  const endpoint = mcpEndpoint(backend);

  const hello = (protocolVersion) =>
    rpc('initialize', {
      protocolVersion,
      capabilities: {},
      clientInfo: { name: 'c', version: '1' },
    });
  const shared = ['echo', 'tree', 'nothing', 'refuse', 'absent']
    .map((name) => call(name, { text: '"\u2028' }, `"${name}`))
    .concat(rpc('tools/call', { name: 'echo' }), rpc('tools/list', {}));
  const versions = ['2024-10-07', '2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '1999'];
  const cases = [
    ...[...shared, rpc('ping', {}), ...versions.map(hello)].map((message) => [message, {}]),
    ...[...shared, rpc('server/discover')].map(modern),
  ];
  for (const [message, headers] of cases) {
    const sender = { caller: { id: 'ann' }, headers };
    const replies = [
      await endpoint(message, sender),
      await answerWithSdk(backend, message, sender),
    ];
    const [ours, theirs] = replies.map((reply) => [reply.status, JSON.parse(bodyText(reply))]);
    assert.equal(ours, theirs, JSON.stringify(message));
  }
  await dispatcher.close();
});

test(
  'headers that disagree with a 2026-07-28 body stop the call',
  served({}, async ({ mcp, events }) => {
    const [message, headers] = modern(call('echo'));
    for (const wrong of [{ 'mcp-name': 'tree' }, { 'mcp-method': 'tools/list' }]) {
      const { status, json } = await post(mcp, message, { ...headers, ...wrong });
      assert.equal([status, json.error.code], [400, -32020]);
    }
    assert.is((await post(mcp, message)).status, 400);
    assert.is(
      (await post(mcp, call('echo'), { 'mcp-protocol-version': '1999-01-01' })).status,
      400,
    );
    assert.equal(events, []);
    const encoded = await post(mcp, message, { ...headers, 'mcp-name': '=?base64?ZWNobw==?=' });
    assert.equal([encoded.json.result.structuredContent, events], [{}, ['echo']]);
  }),
);

test(
  'other methods are not found, and there is no stream to open',
  served({}, async ({ mcp }) => {
    assert.is((await post(mcp, rpc('prompts/list'))).json.error.code, -32601);
    for (const method of ['ping', 'subscriptions/listen']) {
      const { status, json } = await post(mcp, ...modern(rpc(method)));
      assert.equal([status, json.error.code], [404, -32601]);
    }
    const { status, headers } = await send(mcp);
    assert.equal([status, headers.allow], [405, 'POST']);
  }),
);

const notified = [];
const logged = [];
test(
  'a notification gets an empty 202; its handler runs, and a failure is only logged',
  served(
    {
      logger: pino({ level: 'error' }, { write: (line) => logged.push(JSON.parse(line).msg) }),
      onNotification({ method, caller }) {
        notified.push([method, caller.id]);
        throw new Error('Broken handler');
      },
    },
    async ({ mcp }) => {
      const messages = [{ method: 'anything' }, { method: 'notifications/initialized', id: null }];
      for (const message of messages) {
        const { status, text } = await post(mcp, { jsonrpc: '2.0', ...message });
        assert.equal([status, text], [202, '']);
      }
      assert.equal(notified, [
        ['anything', 'local'],
        ['notifications/initialized', 'local'],
      ]);
      assert.equal(logged, Array(2).fill('The notification handler failed'));
    },
  ),
);

test(
  "a client's JSON-RPC response gets an empty 202",
  served({}, async ({ mcp }) => {
    for (const answer of [{ result: {} }, { error: { code: -1, message: 'No' } }]) {
      const { status, text } = await post(mcp, { jsonrpc: '2.0', id: 4, ...answer });
      assert.equal([status, text], [202, '']);
    }
    assert.is((await post(mcp, { jsonrpc: '2.0', id: 4 })).status, 400);
  }),
);

test(
  'a tools/call without a usable id never runs a tool',
  served({}, async ({ mcp, events }) => {
    assert.is((await post(mcp, { ...call('echo'), id: undefined })).status, 202);
    for (const id of [null, 1.5, 2 ** 60, {}, [1], true]) {
      const { status, json } = await post(mcp, call('echo', {}, id));
      assert.equal([status, json.id, json.error.code], [400, null, -32600]);
    }
    await post(mcp, [{ ...call('echo'), id: undefined }, call('echo', {}, null)]);
    assert.equal(events, []);
    for (const id of [0, '']) assert.is((await post(mcp, call('echo', {}, id))).json.id, id);
  }),
);

test(
  'batches are served only in the revision that has them, and only small ones',
  served({}, async ({ mcp }) => {
    const batch = [
      call('echo', { a: 1 }, 7),
      { jsonrpc: '2.0', method: 'note' },
      rpc('tools/list'),
    ];
    const { json } = await post(mcp, batch);
    assert.equal(
      json.map(({ id }) => id),
      [7, 1],
    );
    assert.equal(json[0].result.structuredContent, { a: 1 });
    assert.is((await post(mcp, batch, { 'mcp-protocol-version': '2025-06-18' })).status, 400);
    assert.is((await post(mcp, Array(21).fill(rpc('ping')))).status, 400);
  }),
);

test(
  'a cancellation reaches only the same caller in the same session',
  served({ env: keys }, async ({ mcp, events }) => {
    const as = (key, session) => ({ ...bearer(key), 'mcp-session-id': session });
    const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
    const pending = post(mcp, call('wait', { ms: 20_000 }), as('key-a', 'one'));
    await until(() => events.includes('waiting'));
    await post(mcp, cancel, as('key:b', 'one'));
    await post(mcp, cancel, as('key-a', 'two'));
    assert.equal(events, ['waiting']);
    await post(mcp, cancel, as('key-a', 'one'));
    assert.is((await pending).text, '');
    await until(() => events.includes('aborted'));
  }),
);

test.run();
