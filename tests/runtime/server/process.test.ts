import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mcpClients } from '../support/clients.js';
import { bearer, call, modern, post, rpc, send, until } from '../support/wire.js';

const main = ['--import', 'tsx', join(import.meta.dirname, 'main.ts')];

function start(args, env) {
  const child = spawn(process.execPath, [...main, ...args], { env, timeout: 60_000 });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
  return { child, output, exit: once(child, 'close').then(([code]) => code) };
}

test('says what it runs with, logs no secret, and drains on SIGTERM', async () => {
  const { child, output, exit } = start([], { ADCP_API_KEYS: 'ann:hunter2', LOG_LEVEL: 'trace' });
  await until(() => output.stdout.includes('/a2a\n'));
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout);
  assert.is(
    output.stdout,
    'Authentication: ADCP_API_KEYS, for 1 caller\n' +
      `MCP listening on ${url}/mcp (transport=streamable-http)\nA2A listening on ${url}/a2a\n`,
  );
  const run = (name, input) => post(`${url}/mcp`, call(name, input), bearer('hunter2'));
  await run('echo', { note: 'hunter2' });
  await run('crash', {});
  const pending = run('wait', { ms: 300 });
  await until(() => output.stdout.includes('"waiting"'));
  child.kill('SIGTERM');
  // A load balancer sees the server leave, and what it sends meanwhile is still answered.
  await until(async () => (await send(`${url}/healthz`)).status === 503);
  const late = await run('echo', {});
  assert.equal([late.status, late.headers.connection], [200, 'close']);
  assert.equal((await pending).json.result.structuredContent, { waited: 300 });
  assert.is(await exit, 0);

  const lines = output.stdout.trim().split('\n').slice(3);
  const entries = lines.map((line) => JSON.parse(line));
  assert.ok(entries.some(({ tool, caller }) => tool === 'echo' && caller === 'ann'));
  assert.ok(entries.some(({ err }) => err?.message === 'Lost the socket'));
  assert.not.match(output.stdout + output.stderr, 'hunter2');
});

test('a failed start is one line with no stack', async () => {
  const { output, exit } = start([], { PORT: 'http' });
  assert.is(await exit, 1);
  assert.equal(output, {
    stdout: '',
    stderr: 'PORT must be a number from 0 to 65535, not "http".\n',
  });
});

test('stdout carries only replies, through bad lines and to the end of the input', async () => {
  const { child, output, exit } = start(['--stdio'], {});
  const lines = [
    JSON.stringify(call('wait', { ms: 50 }, 'slow')),
    '',
    'not json',
    'x'.repeat(5_000_000),
    JSON.stringify({ ...call('echo'), id: undefined }),
    JSON.stringify(call('wait', { ms: 20_000 }, 'dropped')),
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"dropped"}}',
    JSON.stringify(modern(rpc('resources/read', { uri: 'né\nant' }, 'unknown'))[0]),
    JSON.stringify(call('greet', { name: 'loud' }, 'last')),
  ];
  child.stdin.end(lines.join('\r\n'));
  assert.is(await exit, 0);
  const replies = output.stdout.trim().split('\n');
  const summary = replies
    .map((line) => JSON.parse(line))
    .map(({ id, error }) => `${id} ${error?.code}`);
  assert.equal(summary.sort(), [
    'last undefined',
    'null -32000',
    'null -32700',
    'slow undefined',
    'unknown -32602',
  ]);
  assert.match(output.stderr, 'noise');
  assert.match(output.stderr, '"msg":"waiting"');
});

for (const { title, create, wraps } of [mcpClients[0], mcpClients[2]]) {
  test(`${title} works over stdio`, async () => {
    const client = create();
    const Stdio = wraps ? Stdio1 : Stdio2;
    const args = [...main, '--stdio'];
    await client.connect(new Stdio({ command: process.execPath, args, stderr: 'ignore' }));
    try {
      assert.ok((await client.listTools()).tools.length > 1);
      const { structuredContent } = await client.callTool({ name: 'tree' });
      assert.equal(wraps ? structuredContent.result : structuredContent, [1, [2, [3]]]);
    } finally {
      await client.close();
    }
  });
}

test.run();
