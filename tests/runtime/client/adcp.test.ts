// The client against a scripted seller on loopback, which answers as real ones are known to.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { spec } from '../../../generated/spec.js';
import { listAccounts } from '../../../generated/tools/list-accounts.js';
import { updateMediaBuy } from '../../../generated/tools/update-media-buy.js';
import {
  createAdcpClient,
  InvalidReplyError,
  ToolCallError,
} from '../../../runtime/client/index.js';
import { rejection } from '../support/wire.js';

let script = [];
let seen = [];
const seller = createServer((request, response) => void answer(request, response));

async function answer(request, response) {
  const { id, params } = await json(request);
  seen.push({ tool: params.name, input: params.arguments, headers: request.headers });
  const step = script.shift();
  if (typeof step === 'function') return step(response);
  const { http = 200, headers, ...body } = step;
  response.writeHead(http, headers).end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
}

test.before(() => once(seller.listen(0, '127.0.0.1'), 'listening'));
test.after(() => seller.close().closeAllConnections());

function clientFor(steps, options = {}) {
  [script, seen] = [steps, []];
  const url = `http://127.0.0.1:${seller.address().port}/mcp`;
  const settings = { url, protocolVersion: '2026-07-28', ...options };
  return createAdcpClient({ listAccounts, updateMediaBuy }, settings, spec);
}

const reply = (structuredContent) => ({ result: { structuredContent } });
const failure = (structuredContent) => ({ result: { isError: true, structuredContent } });
const texts = (...items) => items.map((text) => ({ type: 'text', text }));
const lost = (response) => response.destroy();
const replays = (supported) => reply({ adcp: { idempotency: { supported } } });
const pause = { account: { account_id: 'a' }, media_buy_id: 'mb', paused: true };
const paused = { status: 'completed', media_buy_id: 'mb', revision: 2 };
const tools = () => seen.map(({ tool }) => tool);

test('pins its release and adds a key, unless the request has its own', async () => {
  const client = clientFor([reply(paused), reply(paused), reply({ accounts: [] })]);
  const own = { ...pause, idempotency_key: 'k'.repeat(16), adcp_version: '3.0' };
  await client.updateMediaBuy(pause);
  await client.updateMediaBuy(own);
  await client.listAccounts({});
  const pin = { adcp_version: '3.1', adcp_major_version: 3 };
  const { idempotency_key, ...rest } = seen[0].input;
  assert.match(idempotency_key, /^[\da-f-]{36}$/);
  assert.equal([rest, seen[1].input, seen[2].input], [{ ...pause, ...pin }, own, pin]);
  assert.not.ok('idempotency_key' in pause);
});

test('sends no request that is invalid or has an undeclared field', async () => {
  const client = clientFor([reply(paused)]);
  const typo = await rejection(client.updateMediaBuy({ ...pause, cancelled: true }));
  assert.instance(typo, ToolCallError);
  assert.equal([typo.code, typo.field], ['INVALID_REQUEST', 'cancelled']);
  assert.match(typo.message, 'Did you mean canceled?');
  const packages = [{ package_id: 'p', budget: -1 }];
  assert.is(
    (await rejection(client.updateMediaBuy({ ...pause, packages }))).field,
    'packages[0].budget',
  );
  assert.equal(seen, []);
  await client.updateMediaBuy({
    ...pause,
    context_id: 'c',
    ext: { any: 1 },
    end_time: new Date(0),
  });
  await clientFor([reply(paused)], { checkRequests: false }).updateMediaBuy({ ...pause, x: 1 });
  assert.is(seen[0].input.x, 1);
});

test('finds a reply with no status, and one in a later text item', async () => {
  const content = texts('Found none.', '[1]', '{"accounts":[]}');
  const client = clientFor([reply({ accounts: [] }), { result: { content } }]);
  for (let call = 0; call < 2; call++) {
    assert.equal(await client.listAccounts({}), { accounts: [], status: 'completed' });
  }
});

const limited = { code: 'RATE_LIMITED', message: 'Slow down', retry_after: 86_400 };
const tooLow = { code: 'BUDGET_TOO_LOW', message: 'More' };
for (const [title, step, expected] of [
  [
    'in JSON-RPC',
    { error: { code: -32029, message: 'x', data: { adcp_error: limited } } },
    ['RATE_LIMITED', 'transient', 3600],
  ],
  [
    'in errors[] alone',
    failure({ errors: [tooLow] }),
    ['BUDGET_TOO_LOW', 'correctable', undefined],
  ],
  ['without isError', reply({ errors: [tooLow] }), ['BUDGET_TOO_LOW', 'correctable', undefined]],
  [
    'in a later text item',
    { result: { isError: true, content: texts('No.', JSON.stringify({ adcp_error: tooLow })) } },
    ['BUDGET_TOO_LOW', 'correctable', undefined],
  ],
  [
    'with an unknown code',
    failure({ adcp_error: { code: 'constructor', retry_after: 0 } }),
    ['constructor', 'terminal', 1],
  ],
  [
    'with an unknown recovery',
    failure({ adcp_error: { ...limited, recovery: 'later' } }),
    ['RATE_LIMITED', 'terminal', 3600],
  ],
  [
    'that is too large to trust',
    failure({ adcp_error: { ...limited, message: 'x'.repeat(4096) } }),
    ['TOOL_ERROR', 'terminal', undefined],
  ],
  [
    'that a repeat cannot cure',
    failure({ adcp_error: { code: 'CONFLICT' } }),
    ['CONFLICT', 'transient', undefined],
  ],
]) {
  test(`reads an error ${JSON.stringify(title)}, and does not retry it`, async () => {
    const { code, recovery, retryAfter } = await rejection(clientFor([step]).listAccounts({}));
    assert.equal([code, recovery, retryAfter], expected);
    assert.is(seen.length, 1);
  });
}

test('warnings beside a result are not an error', async () => {
  const page = await clientFor([reply({ accounts: [], errors: [tooLow] })]).listAccounts({});
  assert.equal(page.errors, [tooLow]);
});

test('repeats a lost write with the same key, if the seller declares that it replays', async () => {
  const cutStream = (response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(': hi\n\n');
  const request = { ...pause };
  const pending = clientFor([lost, replays(true), cutStream, reply(paused)]).updateMediaBuy(
    request,
  );
  request.paused = false;
  assert.equal(await pending, paused);
  assert.is(seen[1].tool, 'get_adcp_capabilities');
  assert.equal([seen[2].input, seen[3].input], [seen[0].input, seen[0].input]);

  for (const capabilities of [replays(false), reply({}), failure({})]) {
    const error = await rejection(clientFor([lost, capabilities]).updateMediaBuy(pause));
    assert.equal([error.idempotencyKey, seen.length], [seen[0].input.idempotency_key, 2]);
  }
});

test('retries end at their count, at their time and at an abort', async () => {
  await rejection(clientFor([lost, lost, lost], { retries: 1 }).listAccounts({}));
  assert.is(seen.length, 2);
  const busy = { http: 429, headers: { 'retry-after': '30' } };
  const error = await rejection(clientFor([busy], { maxRetryMs: 10_000 }).updateMediaBuy(pause));
  assert.equal([error.status, error.retryAfter], [429, 30]);
  const aborted = clientFor([busy]).updateMediaBuy(pause, { signal: AbortSignal.timeout(100) });
  assert.is((await rejection(aborted)).name, 'TimeoutError');
});

test("waits for a task, under an older seller's name for polling too", async () => {
  const task = (status, more) => reply({ task_id: 't', status, ...more });
  const unknown = { error: { code: -32602, message: 'Unknown tool' } };
  const steps = [
    task('submitted'),
    unknown,
    task('working'),
    task('completed', { result: paused }),
  ];
  assert.equal(await clientFor(steps).updateMediaBuy.andWait(pause, { maxPollMs: 1 }), paused);
  assert.equal(tools(), ['update_media_buy', 'get_task_status', 'tasks_get', 'tasks_get']);
  assert.equal(seen[3].input.account, pause.account);

  const ended = (step) => rejection(clientFor([step]).updateMediaBuy.resultOf('t'));
  const rejected = await ended(task('rejected', { error: tooLow }));
  assert.equal([rejected.code, rejected.recovery], ['BUDGET_TOO_LOW', 'correctable']);
  assert.is((await ended(task('input-required'))).taskId, 't');
  assert.instance(await ended(task('completed', { result: {} })), InvalidReplyError);
});

test('a question from the seller is its own kind of error', async () => {
  const question = { status: 'input-required', message: 'Which brand?', context_id: 'c' };
  const error = await rejection(clientFor([reply(question)]).listAccounts({}));
  assert.equal([error.name, error.contextId, error.reply], ['InputRequiredError', 'c', question]);
});

test('walks pages, and refuses a cursor that is missing or comes again', async () => {
  const page = (has_more, cursor) => reply({ accounts: [], pagination: { has_more, cursor } });
  const walk = async (...steps) => {
    const pages = clientFor(steps).listAccounts.pages({ pagination: { max_results: 2 } });
    for await (const { accounts } of pages) assert.equal(accounts, []);
    return seen.map(({ input }) => input.pagination);
  };
  assert.equal(await walk(page(true, 'a'), page(false)), [
    { max_results: 2 },
    { max_results: 2, cursor: 'a' },
  ]);
  assert.instance(await rejection(walk(page(true))), InvalidReplyError);
  assert.instance(await rejection(walk(page(true, 'a'), page(true, 'a'))), InvalidReplyError);
});

test('follows a redirect on the same origin only, and signs each request anew', async () => {
  const { privateKey } = generateKeyPairSync('ed25519');
  const signing = { key: { ...privateKey.export({ format: 'jwk' }), kid: 'one' } };
  const moved = (location) => ({ http: 307, headers: { location } });
  await clientFor([moved('/mcp/'), reply({ accounts: [] })], { signing }).listAccounts({});
  assert.match(seen[0].headers['signature-input'], 'keyid="one"');
  assert.is.not(seen[0].headers.signature, seen[1].headers.signature);

  const elsewhere = `http://localhost:${seller.address().port}/mcp`;
  assert.match(
    (await rejection(clientFor([moved(elsewhere)]).listAccounts({}))).message,
    elsewhere,
  );
  assert.is(seen.length, 1);
});

test('a refused discovery falls back to initialize, and is asked again if that fails', async () => {
  const steps = [{ http: 401 }, { http: 400 }, { result: { supportedVersions: ['2026-07-28'] } }];
  const client = clientFor([...steps, reply({ accounts: [] })], { protocolVersion: undefined });
  assert.is((await rejection(client.listAccounts({}))).status, 400);
  assert.equal((await client.listAccounts({})).accounts, []);
  const methods = seen.map(({ headers }) => headers['mcp-method']);
  assert.equal(methods, ['server/discover', undefined, 'server/discover', 'tools/call']);
});

test('refuses a reply over the size limit', async () => {
  const client = clientFor([reply({ accounts: [], ext: { a: 'x'.repeat(500) } })], {
    maxReplyBytes: 400,
  });
  assert.match((await rejection(client.listAccounts({}))).message, 'maxReplyBytes');
});

test.run();
