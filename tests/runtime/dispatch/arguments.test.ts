// What hosts and buyers really send: JSON in strings, long numbers and misspelt fields.
import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getMediaBuys } from '../../../generated/tools/get-media-buys.js';
import { updateMediaBuy } from '../../../generated/tools/update-media-buy.js';
import { parseSurveyed, surveyJson } from '../../../runtime/dispatch/json-survey.js';
import { createAdcpServer, createToolServer } from '../../../runtime/internal.js';
import { restoreNumbers } from '../../../runtime/long-numbers.js';
import { buyRequest } from '../../../scripts/conformance/durability/seller.js';
import { plainTool } from '../../../scripts/conformance/mcp/plain-tool.js';
import { a2aClients, dataOf, mcpClients } from '../support/clients.js';
import { call, post, rpc } from '../support/wire.js';

const seen = [];
const warnings = [];
const logger = pino({ level: 'warn' }, { write: (line) => warnings.push(JSON.parse(line).msg) });
const errors = [
  { code: 'BUDGET_TOO_LOW', message: 'Too little.', field: 'packages[0].budget' },
  { code: 'POLICY_VIOLATION', message: 'Not that.' },
];
const handlers = {
  create: createMediaBuy.implement((request, context) => {
    seen.push(request);
    return request.po_number === 'refuse' ? { errors } : context.submit();
  }),
  update: updateMediaBuy.implement(({ media_buy_id }) => ({ media_buy_id, revision: 2 })),
  list: getMediaBuys.implement((request) => (seen.push(request), { media_buys: [], errors })),
};
const options = { mode: 'test', env: { PORT: '0' }, logger };
const resolveAccount = () => ({ id: 'one', sandbox: false });
const agent = createAdcpServer({ spec, tools: [], handlers }, { ...options, resolveAccount });

const input = {
  type: 'object',
  properties: { tags: { type: 'array' }, where: { type: 'object' }, text: { type: 'string' } },
};
const tool = plainTool('save', { type: 'object' }, { input });
tool.request.fields = () => ({ plain: 'tags text', nested: { where: 'open' } });
const save = tool.implement((request) => request);
const plain = createToolServer({ tools: [], handlers: { save } }, options);

let [url, plainUrl] = [];
test.before(
  async () => ([{ url }, { url: plainUrl }] = [await agent.listen(), await plain.listen()]),
);
test.after(() => Promise.all([agent.close(), plain.close()]));
test.before.each(() => void (seen.length = warnings.length = 0));

const resultOf = async (at, ...args) => (await post(`${at}/mcp`, call(...args))).json.result;
const buy = (more) => ({ ...buyRequest(randomUUID()), ...more });
/** Sends a message in which each string `#digits` is a bare number. */
const postDigits = (path, message) =>
  post(path, JSON.stringify(message).replaceAll(/"#([^"]+)"/g, '$1'));

test('JSON in a string is read as its value, and is the same request for a retry', async () => {
  const request = buy({ context: { n: 1 } });
  const quote = ([key, value]) => [key, typeof value === 'object' ? JSON.stringify(value) : value];
  const quoted = Object.fromEntries(Object.entries(request).map(quote));
  const first = (await resultOf(url, 'create_media_buy', quoted)).structuredContent;
  const again = (await resultOf(url, 'create_media_buy', request)).structuredContent;
  assert.equal(seen, [request]);
  assert.equal([first.context, again.task_id, again.replayed], [{ n: 1 }, first.task_id, true]);

  await resultOf(url, 'get_media_buys', { status_filter: ' ["active"]' });
  assert.equal(seen[1], { status_filter: ['active'] });
});

test('in any tree, a string is read as JSON only where it must be, and within the limits', async () => {
  const sent = { tags: '[1]', where: '{"a":{}}', text: '[2]', other: '{}' };
  const { structuredContent } = await resultOf(plainUrl, 'save', sent);
  assert.equal(structuredContent, { ...sent, tags: [1], where: { a: {} } });
  const deep = '['.repeat(70) + ']'.repeat(70);
  for (const tags of ['[1', '{}', '"[]"', deep, '[9007199254740993]']) {
    assert.match((await resultOf(plainUrl, 'save', { tags })).content[0].text, /^INVALID.* tags/);
  }
});

test('a context comes back with the digits that it was sent with', async () => {
  const context = { id: '#9007199254740993', more: ['#-0.1234567890123456789', '#1e999'] };
  const echoed = '"context":{"id":9007199254740993,"more":[-0.1234567890123456789,1e999]}';
  const request = buy({ context });
  const parts = [{ data: { skill: 'create_media_buy', input: request } }];
  const replies = [
    await postDigits(`${url}/mcp`, call('create_media_buy', request)),
    await postDigits(`${url}/a2a`, rpc('message/send', { message: { messageId: 'm', parts } })),
    await postDigits(`${url}/mcp`, call('create_media_buy', { context })),
    await postDigits(`${url}/mcp`, call('get_media_buys', { context: { ...context } })),
  ];
  replies.push(await post(`${url}/a2a`, rpc('tasks/get', { id: replies[1].json.result.id })));
  for (const { text } of replies) assert.ok(text.includes(echoed), text);
  assert.ok(replies[0].json.result.content[0].text.includes(echoed));
  assert.is(replies[0].json.result.structuredContent.status, 'submitted');
});

test('elsewhere an integer that would be rounded is refused by name, and a fraction is read', async () => {
  const send = (ext) => postDigits(`${url}/mcp`, call('create_media_buy', buy({ ext })));
  const { adcp_error } = (await send({ ids: [1, '#9007199254740993'] })).json.result
    .structuredContent;
  assert.equal([adcp_error.code, adcp_error.field, seen], ['INVALID_REQUEST', 'ext.ids[1]', []]);
  assert.match(adcp_error.message, 'send it as a string');
  await send({ rate: '#0.10000000000000001', most: '#9007199254740992' });
  assert.equal(seen[0].ext, { rate: 0.1, most: 2 ** 53 });
});

test('the survey agrees with JSON.parse, and loses no digit', () => {
  const depthOf = (value) =>
    typeof value === 'object' && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const digits = fc.stringMatching(/^-?[1-9]\d{15,30}(\.\d{1,9})?$/);
  const noise = fc.string({ unit: fc.constantFrom('"', '\\', '{', '[', ',', ':', '1', 'e') });
  const property = fc.property(fc.jsonValue(), noise, digits, (value, key, number) => {
    const text = `[${JSON.stringify({ [key]: value })},${number}]`;
    const survey = surveyJson(text);
    assert.is(survey.depth, 2 + depthOf(value));
    assert.is(restoreNumbers(JSON.stringify(parseSurveyed(text, survey))), text);
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
  for (const text of ['{9007199254740993:1}', '[09007199254740993]', '[9007199254740993.]']) {
    assert.throws(() => parseSurveyed(text, surveyJson(text)));
  }
});

test('a near miss is not refused, and the reply and the log name it', async () => {
  const { account } = buy();
  const update = { account, media_buy_id: 'm', idempotency_key: randomUUID(), cancelled: true };
  const client = await mcpClients[0].connect(`${url}/mcp`, 'unused');
  await client.listTools();
  const result = await client.callTool({ name: 'update_media_buy', arguments: update });
  await client.close();
  const named = '`cancelled` (did you mean `canceled`?)';
  assert.is(result.structuredContent.status, 'completed');
  for (const text of [result.structuredContent.message, result.content[1].text, warnings[0]]) {
    assert.ok(text.includes(named), text);
  }

  const request = buy();
  request.packages = [{ ...request.packages[0], targetting_overlay: {} }];
  const task = await (await a2aClients[0].connect(url, 'unused')).send('create_media_buy', request);
  assert.match(dataOf(task).message, 'packages[0].targetting_overlay` (did you mean `targeting_o');
  const { content, structuredContent } = await resultOf(plainUrl, 'save', { txet: 'a' });
  assert.equal(structuredContent, { txet: 'a' });
  assert.match(content[1].text, '`txet` (did you mean `text`?)');
});

test('envelope fields and names like no other pass without a word', async () => {
  const { structuredContent } = await resultOf(url, 'get_media_buys', {
    context_id: 'c',
    zebra: 1,
  });
  assert.equal([structuredContent.message, warnings], [undefined, []]);
});

test('a reply of only errors fails on both layers; errors beside a result do not', async () => {
  const request = buy({ po_number: 'refuse', context: { n: 1 } });
  const { isError, structuredContent: reply } = await resultOf(url, 'create_media_buy', request);
  const classified = errors.map((error) => ({ ...error, recovery: 'correctable' }));
  assert.equal(
    [isError, reply.status, reply.errors, reply.adcp_error, reply.context],
    [true, 'failed', classified, classified[0], { n: 1 }],
  );
  const { send } = await a2aClients[0].connect(url, 'unused');
  assert.is((await send('create_media_buy', request)).status.state, 'TASK_STATE_FAILED');
  assert.is(seen.length, 2);
  const listed = await resultOf(url, 'get_media_buys', {});
  assert.equal([listed.isError, listed.structuredContent.adcp_error], [undefined, undefined]);
});

test.run();
