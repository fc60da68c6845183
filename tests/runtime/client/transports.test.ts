import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  createToolClient,
  InvalidReplyError,
  ToolCallError,
  TransportError,
} from '../../../runtime/client/index.js';
import { plainTool } from '../../../scripts/conformance/mcp/plain-tool.js';
import { tools, toolServer } from '../support/tools.js';
import { keys, rejection, served, until } from '../support/wire.js';

const routes = {
  'MCP 2026': ({ mcp }) => ({ url: mcp, token: 'key-a' }),
  'MCP 2025': ({ mcp }) => ({ url: mcp, token: 'key-a', protocolVersion: '2025-11-25' }),
  'A2A 1.0': ({ url }) => ({ url, protocol: 'a2a', token: 'key-a' }),
  'A2A 0.3': ({ a2a }) => ({ url: a2a, token: 'key-a', protocolVersion: '0.3' }),
  'in process': ({ server }) => ({ server, caller: { id: 'ann' } }),
};

for (const [title, optionsFor] of Object.entries(routes)) {
  test(
    `${title}: replies come back unwrapped and validated, and errors typed`,
    served({ env: keys }, async (context) => {
      const client = createToolClient(tools, optionsFor(context));
      assert.equal(await client.whoami({}), { name: 'ann' });
      assert.equal(await client.tree({}), [1, [2, [3]]]);
      assert.is(await client.nothing({}), null);
      assert.equal(await client.echo({ at: new Date(0), gone: undefined }), {
        at: '1970-01-01T00:00:00.000Z',
      });

      const refused = await rejection(client.refuse({}));
      assert.instance(refused, ToolCallError);
      assert.is(refused.code, 'OUT_OF_STOCK');
      assert.match(refused.message, 'None left.');

      const stricter = { echo: plainTool('echo', { type: 'object', required: ['name'] }) };
      const invalid = await rejection(createToolClient(stricter, optionsFor(context)).echo({}));
      assert.instance(invalid, InvalidReplyError);
      assert.equal([invalid.issues[0].keyword, invalid.reply], ['required', {}]);
    }),
  );

  test(
    `${title}: an abort reaches the handler`,
    served({ env: keys }, async (context) => {
      const controller = new AbortController();
      const client = createToolClient(tools, optionsFor(context));
      const pending = rejection(client.wait({ ms: 20_000 }, { signal: controller.signal }));
      await until(() => context.events.includes('waiting'));
      controller.abort();
      assert.is((await pending).name, 'AbortError');
      await until(() => context.events.includes('aborted'));
    }),
  );
}

test('in process, an undeclared field fails the call even on a production server', async () => {
  const { server } = toolServer({ mode: 'production' });
  assert.equal((await server.call({ tool: 'typo', input: {}, caller: { id: 'ann' } })).value, {});
  assert.match((await rejection(createToolClient(tools, { server }).typo({}))).message, 'nmae');
  await server.close();
});

test(
  'a refusal, a wrong address, a slow reply and a stopped server are transport errors',
  served({ env: keys }, async ({ server, url, mcp }) => {
    const failure = async (options) => {
      const error = await rejection(
        createToolClient(tools, { ...options, retries: 0 }).wait({ ms: 20_000 }),
      );
      assert.instance(error, TransportError);
      return error;
    };
    assert.is((await failure({ url: mcp, token: 'wrong' })).status, 401);
    assert.match((await failure({ url: `${url}/api`, token: 'key-a' })).message, 'MCP is at /mcp');
    assert.match((await failure({ url: mcp, token: 'key-a', timeoutMs: 50 })).message, '50 ms');
    await server.close();
    assert.match((await failure({ url: mcp })).message, `No answer from ${url}`);
  }),
);

test("works with the official SDK's server: event streams, text replies, sessions", async () => {
  const sessions = new Map();
  async function serve(request, response) {
    const id = request.headers['mcp-session-id'];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    let transport = sessions.get(id);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (opened) => void sessions.set(opened, transport),
        onsessionclosed: (closed) => void sessions.delete(closed),
      });
      const sdk = new McpServer({ name: 'other', version: '1' });
      sdk.registerTool('whoami', {}, () => ({ content: [{ type: 'text', text: '{"name":"x"}' }] }));
      await sdk.connect(transport);
    }
    await transport.handleRequest(request, response);
  }
  const http = createServer((request, response) => void serve(request, response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  try {
    const client = createToolClient(tools, { url: `http://127.0.0.1:${http.address().port}/mcp` });
    assert.equal(await client.whoami({}), { name: 'x' });
    sessions.clear();
    const replies = await Promise.all([client.whoami({}), client.whoami({})]);
    assert.equal([replies, sessions.size], [[{ name: 'x' }, { name: 'x' }], 1]);
    await client.close();
    assert.is(sessions.size, 0);
  } finally {
    http.close().closeAllConnections();
  }
});

test.run();
