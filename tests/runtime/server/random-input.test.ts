import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { call, modern, post, rpc, served } from '../support/wire.js';

const json = fc.jsonValue({ maxDepth: 3 });
const parts = [{ data: { skill: 'echo', input: { a: 1 } } }];
const params = { id: 'task', message: { messageId: 'm', contextId: 'c', parts } };
const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'c' } };
const overA2a = (version, methods) =>
  methods.map((method) => ['a2a', rpc(method, params), { 'a2a-version': version }]);
const overMcp = [
  call('echo', { a: 1 }),
  call('greet', { name: 'x' }),
  rpc('initialize', hello),
  rpc('notifications/cancelled', { requestId: 1 }, null),
  ...['tools/list', 'server/discover', 'subscriptions/listen'].map((method) => rpc(method, {})),
];

/** Sound requests, as [endpoint, message, headers]: damage near these reaches the deepest code. */
const sound = [
  ...overMcp.map((message) => ['mcp', message, { 'mcp-session-id': 's' }]),
  ...overMcp.map((message) => ['mcp', ...modern(message)]),
  ['mcp', overMcp.slice(0, 4), {}],
  ...overA2a('1.0', ['SendMessage', 'GetTask', 'ListTasks', 'CancelTask', 'SubscribeToTask']),
  ...overA2a('0.3', ['message/send', 'message/stream', 'tasks/pushNotificationConfig/set']),
];

/** Follows `path` as far into the value as it goes, and puts `replacement` there. */
function replaced(value, [step, ...path], replacement) {
  const keys = typeof value === 'object' && value ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  const copy = structuredClone(value);
  return Object.assign(copy, { [key]: replaced(value[key], path, replacement) });
}

const replacement = fc.oneof(json, fc.constantFrom(undefined, '__proto__', 'constructor'));
const damage = fc.oneof(
  ...Array(4).fill(
    fc
      .tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 6 }), replacement)
      .map((change) => (message) => replaced(message, ...change)),
  ),
  fc.tuple(fc.nat(), fc.nat(255)).map(([at, byte]) => (message) => {
    const bytes = Buffer.from(JSON.stringify(message));
    bytes[at % bytes.length] = byte;
    return bytes;
  }),
  fc.oneof(fc.uint8Array(), json.map(JSON.stringify)).map((body) => () => body),
);

function assertWellFormed({ status, text, json }) {
  assert.ok(status < 500, `HTTP ${status}`);
  if (status === 202) return assert.is(text, '');
  for (const reply of [json].flat()) {
    assert.is(reply.jsonrpc, '2.0');
    assert.ok('result' in reply !== 'error' in reply, text);
    if (reply.error) assert.ok(Number.isInteger(reply.error.code) && reply.error.message, text);
  }
}

test(
  'random bytes and JSON get a well-formed reply',
  served({}, async ({ url, events }) => {
    const requests = fc.constantFrom(...sound);
    const property = fc.asyncProperty(requests, damage, async ([path, message, headers], spoil) => {
      assertWellFormed(await post(`${url}/${path}`, spoil(message), headers));
    });
    await fc.assert(property, { seed: 20_260_728, numRuns: 1000 });
    assert.ok(events.includes('echo'), 'Some of the input should reach a tool');
  }),
);

test(
  'any JSON comes back unchanged',
  served({}, async ({ mcp }) => {
    const values = fc.jsonValue({ maxDepth: 5, stringUnit: 'binary' });
    const property = fc.asyncProperty(values, async (value) => {
      const { result } = (await post(mcp, call('echo', { value }))).json;
      assert.is(JSON.stringify(result.structuredContent), JSON.stringify({ value }));
      assert.is(result.content[0].text, JSON.stringify({ value }));
    });
    await fc.assert(property, { seed: 20_260_728, numRuns: 200 });
  }),
);

test.run();
