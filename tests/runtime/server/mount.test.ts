import { createAdaptorServer } from '@hono/node-server';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { a2aClients, dataOf, mcpClients } from '../support/clients.js';
import { toolServer } from '../support/tools.js';
import { bearer, call, keys, post, send, until } from '../support/wire.js';

/** Each builds an app that has a route of its own, with the tools mounted at `prefix`. */
const apps = {
  Express: (server, prefix) =>
    createServer(
      express()
        .use(prefix || '/', server.middleware)
        .post('/own', express.json(), (request, response) => response.json(request.body)),
    ),
  'Express after express.json()': (server, prefix) =>
    createServer(
      express()
        .use(express.json())
        .use(prefix || '/', server.middleware)
        .post('/own', (request, response) => response.json(request.body)),
    ),
  async Fastify(server, prefix) {
    const app = Fastify();
    await app.register(server.fastify, { prefix });
    app.post('/own', async (request) => request.body);
    await app.ready();
    return app.server;
  },
  Hono(server, prefix) {
    const app = new Hono().post('/own', async (c) => c.json(await c.req.json()));
    return createAdaptorServer({ fetch: app.mount(prefix || '/', server.fetch).fetch });
  },
};

function mounted(build, options, prefix, body) {
  return async () => {
    const { server, events } = toolServer(options);
    const http = await build(server, prefix);
    await once(http.listen(0, '127.0.0.1'), 'listening');
    try {
      await body({ server, events, origin: `http://127.0.0.1:${http.address().port}` });
    } finally {
      http.close().closeAllConnections();
      await server.close();
    }
  };
}

for (const [name, build] of Object.entries(apps)) {
  test(
    `${name}: serves real clients beside the app's routes, with the same checks`,
    mounted(build, { env: keys, maxBodyBytes: 2000 }, '', async ({ origin, server, events }) => {
      const mcp = `${origin}/mcp`;
      for (const { connect } of mcpClients) {
        const client = await connect(mcp, 'key-a');
        assert.ok((await client.listTools()).tools.length > 1);
        assert.equal((await client.callTool({ name: 'whoami' })).structuredContent, {
          name: 'ann',
        });
        await client.close();
      }
      const agent = await a2aClients[0].connect(origin, 'key:b');
      assert.equal(dataOf(await agent.send('whoami', {})), { name: 'bob' });
      assert.is((await post(`${origin}/own`, { mine: true })).text, '{"mine":true}');
      assert.is((await send(`${origin}/healthz`)).status, 200);
      assert.is((await send(`${origin}/a2a/.well-known/agent.json`)).status, 200);
      assert.is((await post(origin, call('echo'))).status, 404);
      assert.is((await send(`${origin}/.well-known/other`)).status, 404);

      const key = bearer('key-a');
      const status = async (message, headers) => (await post(mcp, message, headers)).status;
      assert.is(await status(call('echo'), {}), 401);
      assert.is(await status(call('echo'), { ...key, host: 'other.example' }), 403);
      assert.is(await status(call('echo', { text: 'x'.repeat(2000) }), key), 413);
      assert.is(await status({ jsonrpc: '2.0', method: 'note' }, key), 202);

      const controller = new AbortController();
      const pending = post(mcp, call('wait', { ms: 20_000 }), key, controller.signal);
      await until(() => events.includes('waiting'));
      controller.abort();
      await Promise.allSettled([pending, until(() => events.includes('aborted'))]);
      assert.equal(events, ['waiting', 'aborted']);

      await server.close();
      assert.is(await status(call('echo'), key), 503);
    }),
  );

  test(
    `${name}: works under a prefix, with no keys for a local caller`,
    mounted(
      build,
      { env: { PUBLIC_URL: 'http://localhost/shop' } },
      '/shop',
      async ({ origin }) => {
        const { json } = await post(`${origin}/shop/mcp`, call('whoami'));
        assert.equal(json.result.structuredContent, { name: 'local' });
        const card = await send(`${origin}/shop/.well-known/agent-card.json`);
        assert.is(card.json.url, 'http://localhost/shop/a2a');
      },
    ),
  );
}

test(
  'with no keys and a public address, no call counts as local',
  mounted(apps.Express, { env: { PUBLIC_URL: 'https://shop.example' } }, '', async ({ origin }) => {
    assert.is((await post(`${origin}/mcp`, call('echo'))).status, 403);
    assert.is((await send(`${origin}/metrics`)).status, 404);
  }),
);

test('a Fastify app keeps its own /healthz', async () => {
  const { server } = toolServer();
  const app = Fastify();
  await app.register(server.fastify);
  app.get('/healthz', async () => 'mine');
  assert.is((await app.inject('/healthz')).body, 'mine');
  await server.close();
});

test('with no keys, a request whose source is unknown is refused', async () => {
  const { server, events } = toolServer();
  const headers = { 'content-type': 'application/json' };
  const body = JSON.stringify(call('echo'));
  const request = new Request('http://localhost/mcp', { method: 'POST', headers, body });
  assert.equal([(await server.fetch(request)).status, events], [403, []]);
  await server.close();
});

test.run();
