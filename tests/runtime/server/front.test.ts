import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toolServer } from '../support/tools.js';
import { bearer, call, keys, post, rejection, rpc, send, served, until } from '../support/wire.js';

const nameIn = ({ json }) => json.result.structuredContent.name;

test(
  'with no keys, local calls run as one caller and proxied ones do not run',
  served({}, async ({ url, mcp }) => {
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+$/);
    assert.is(nameIn(await post(mcp, call('whoami'))), 'local');
    for (const headers of [{ 'x-forwarded-for': '192.0.2.1' }, { host: '192.0.2.1' }]) {
      assert.is((await post(mcp, call('whoami'), headers)).status, 403);
    }
  }),
);

test(
  'a key names its buyer; a missing or wrong one gets 401 on both transports',
  served({ env: keys }, async ({ url, mcp, a2a, events }) => {
    assert.is(nameIn(await post(url, call('whoami'), bearer('key-a2'))), 'ann');
    assert.is(nameIn(await post(mcp, call('whoami'), { authorization: 'bearer key:b' })), 'bob');
    for (const endpoint of [url, mcp, a2a]) {
      const missing = await post(endpoint, rpc('tools/list'));
      assert.is(missing.status, 401);
      assert.is(missing.headers['www-authenticate'], 'Bearer realm="agent"');
      for (const authorization of ['Bearer key-', 'Bearer ann', 'Bearer', 'Basic key-a']) {
        const wrong = await post(endpoint, call('echo'), { authorization });
        assert.is(wrong.status, 401);
        assert.match(wrong.headers['www-authenticate'], 'error="invalid_token"');
      }
    }
    assert.equal(events, []);
  }),
);

test(
  'without credentials only the anonymous tools run, by whichever route',
  served({ env: keys, anonymous: ['tree'] }, async ({ mcp, a2a, events }) => {
    const overA2a = (skill) =>
      post(a2a, rpc('message/send', { message: { messageId: 'm', parts: [{ data: { skill } }] } }));
    assert.ok((await post(mcp, call('tree'))).json.result.structuredContent);
    assert.is((await overA2a('tree')).json.result.status.state, 'completed');
    const refused = [
      await post(mcp, call('echo')),
      await post(mcp, call('absent')),
      await post(mcp, [call('tree'), call('echo', {}, 2)]),
      await post(mcp, call('tree'), bearer('wrong')),
      await overA2a('echo'),
      await post(a2a, rpc('tasks/get', { id: 'any' })),
    ];
    assert.equal([refused.map(({ status }) => status), events], [Array(6).fill(401), []]);
  }),
);

const answers = {
  good: async () => ({ id: 'carol' }),
  odd: () => true,
  down: () => Promise.reject(new Error('The directory at db.internal is down')),
};
test(
  "the user's own check replaces the keys, and fails closed",
  served({ env: keys, authenticate: ({ token }) => answers[token]?.() }, async ({ mcp }) => {
    const as = (token) => post(mcp, call('whoami'), bearer(token));
    assert.is(nameIn(await as('good')), 'carol');
    assert.is((await as('key-a')).status, 401);
    assert.is((await as('odd')).status, 503);
    const down = await as('down');
    assert.is(down.status, 503);
    assert.not.match(down.text, 'db.internal');
  }),
);

test(
  'Host and Origin must be ours',
  served(
    { env: { ...keys, PUBLIC_URL: 'https://shop.example', ADCP_ALLOWED_HOSTS: 'Inner.example' } },
    async ({ url, mcp }) => {
      const cases = [
        [{ host: 'SHOP.example:443' }, 200],
        [{ host: 'inner.example' }, 200],
        [{ host: '[::1]:80' }, 200],
        [{ host: '192.0.2.1:3000' }, 200],
        [{ origin: 'https://shop.example' }, 200],
        [{ origin: 'http://localhost:6274' }, 200],
        [{ host: 'other.example' }, 403],
        [{ host: '127.0.0.1.other.example' }, 403],
        [{ host: 'localhost:1@other.example' }, 403],
        [{ origin: 'https://shop.example.other.example' }, 403],
        [{ origin: 'http://192.0.2.1' }, 403],
        [{ origin: 'null' }, 403],
      ];
      for (const [headers, expected] of cases) {
        const { status } = await post(mcp, rpc('ping'), { ...bearer('key-a'), ...headers });
        assert.is(status, expected, JSON.stringify(headers));
      }
      const headers = { host: 'other.example' };
      assert.is((await send(`${url}/.well-known/agent.json`, { headers })).status, 403);
      assert.equal((await send(`${url}/healthz`, { headers })).json, { status: 'ok' });
    },
  ),
);

test(
  'size, nesting, encoding and content type are checked before any tool runs',
  served({ maxBodyBytes: 100_000, maxDepth: 8 }, async ({ url, mcp, events }) => {
    const status = async (...args) => (await post(mcp, ...args)).status;
    const big = call('echo', { text: 'x'.repeat(3_000_000) });
    assert.is(await status(big), 413);
    assert.is(await status(big, { 'transfer-encoding': 'chunked' }), 413);
    assert.is(await status(call('echo', { a: [[[[[[]]]]]] })), 400);
    assert.is(await status('['.repeat(40_000) + ']'.repeat(40_000)), 400);
    assert.is(await status(call('echo'), { 'content-type': 'text/plain' }), 415);
    const latin1 = Buffer.from(JSON.stringify(call('echo', { name: 'Zoë' })), 'latin1');
    for (const body of ['', '{', latin1])
      assert.is((await post(mcp, body)).json.error.code, -32700);
    assert.is((await send(`${url}/elsewhere`)).status, 404);
    assert.equal(events, []);

    assert.is(await status(call('echo', { a: [[[[[]]]]] })), 200);
    assert.is(await status(`\uFEFF${JSON.stringify(call('echo'))}\r\n`), 200);
    assert.is((await post(`${mcp}/?x=1`, call('echo'))).status, 200);
  }),
);

test(
  'metrics count each tool, and need their own key',
  served({ env: { ...keys, ADCP_METRICS_KEY: 'scrape' } }, async ({ url, mcp }) => {
    for (const name of ['echo', 'echo', 'refuse', 'absent']) {
      await post(mcp, call(name), bearer('key-a'));
    }
    await post(mcp, call('echo'));
    const scrape = (headers) => send(`${url}/metrics`, { headers });
    assert.equal([(await scrape({})).status, (await scrape(bearer('key-a'))).status], [401, 401]);
    const { text } = await scrape(bearer('scrape'));
    assert.match(text, 'adcp_tool_calls_total{tool="echo",outcome="ok"} 2\n');
    assert.match(text, 'adcp_tool_calls_total{tool="refuse",outcome="OUT_OF_STOCK"} 1\n');
    assert.match(text, 'adcp_tool_duration_seconds_bucket{le="+Inf",tool="echo"} 2\n');
    assert.match(text, 'adcp_requests_refused_total{status="401"} 1\n');
    assert.not.match(text, 'absent');
  }),
);

test(
  'a server with keys has no metrics until it is given a metrics key',
  served({ env: keys }, async ({ url }) => {
    assert.is((await send(`${url}/metrics`, { headers: bearer('key-a') })).status, 404);
  }),
);

test(
  'close() lets a running call finish',
  served({}, async ({ server, mcp, events }) => {
    const pending = post(mcp, call('wait', { ms: 100 }));
    await until(() => events.includes('waiting'));
    await server.close();
    const { json, headers } = await pending;
    assert.equal([json.result.structuredContent, headers.connection], [{ waited: 100 }, 'close']);
    assert.equal(events, ['waiting']);
  }),
);

test(
  'close() does not wait for a connection that has sent nothing',
  served({ drainTimeoutMs: 3_600_000 }, async ({ server, url }) => {
    const silent = connect(Number(new URL(url).port), '127.0.0.1').resume();
    await once(silent, 'connect');
    await send(`${url}/healthz`);
    void server.close();
    await until(() => silent.closed);
  }),
);

test(
  'close() gives up on a call that outlasts the drain, and aborts it',
  served({ drainTimeoutMs: 20 }, async ({ server, mcp, events }) => {
    const pending = rejection(post(mcp, call('wait', { ms: 20_000 })));
    await until(() => events.includes('waiting'));
    await server.close();
    assert.is((await pending).code, 'ECONNRESET');
    await until(() => events.includes('aborted'));
  }),
);

test(
  'a bad setting stops the start, with a message that names it and shows no key',
  served({}, async ({ url }) => {
    const cases = [
      [{ HOST: '0.0.0.0' }, /Refusing to serve 0\.0\.0\.0 without authentication/],
      [{ PUBLIC_URL: 'https://shop.example' }, /Refusing to serve shop\.example/],
      [{ PORT: '80a' }, /PORT must be a number from 0 to 65535, not "80a"/],
      [{ PORT: '70000' }, /PORT must/],
      [{ PORT: new URL(url).port }, /127\.0\.0\.1:\d+: the port is in use/],
      [{ PUBLIC_URL: 'shop.example' }, /PUBLIC_URL must be an http or https address/],
      [{ PUBLIC_URL: 'https://ann:hunter2@shop.example' }, /no credentials/],
      [{ PUBLIC_URL: 'http://localhost/mcp' }, /leave that part off/],
      [{ ADCP_API_KEYS: 'ann:a,hunter2' }, /Entry 2 of ADCP_API_KEYS must be buyer:key/],
      [{ ADCP_API_KEYS: 'ann:hunter2,bob:hunter2' }, /Entry 2 .* repeats/],
      [{ ADCP_ALLOWED_HOSTS: '*' }, /ADCP_ALLOWED_HOSTS takes host names/],
      [{ ADCP_TRUSTED_PROXIES: '1' }, /ADCP_TRUSTED_PROXIES takes addresses/],
      [{ ADCP_KEEP_ALIVE_SECONDS: '10m' }, /ADCP_KEEP_ALIVE_SECONDS must be a number/],
      [{ ADCP_DRAIN_SECONDS: '-1' }, /ADCP_DRAIN_SECONDS must be a number/],
      [{ LOG_LEVEL: 'loud' }, /LOG_LEVEL must be one of/],
    ];
    for (const [env, expected] of cases) {
      const { server } = toolServer({ env });
      const { message } = await rejection(server.listen()).finally(() => server.close());
      assert.match(message, expected);
      assert.not.match(message, 'hunter2');
    }
  }),
);

test(
  'idle connections are kept for as long as the setting says',
  served({ env: { ADCP_KEEP_ALIVE_SECONDS: '620' } }, async ({ mcp }) => {
    assert.is((await post(mcp, rpc('ping'))).headers['keep-alive'], 'timeout=620');
  }),
);

const loopbackOnly = 'The stock is made up.';
const wellKnown = { 'shop.json': ({ publicUrl }) => ({ at: publicUrl }), 'no.json': () => {} };
test(
  'a server can be kept to loopback, and can publish documents',
  served({ env: keys, loopbackOnly, wellKnown }, async ({ url, mcp }) => {
    assert.equal((await send(`${url}/.well-known/shop.json`)).json, { at: url });
    assert.is((await send(`${url}/.well-known/no.json`)).status, 404);
    assert.is((await post(mcp, call('echo'), bearer('key-a'))).status, 200);
    const proxied = await post(mcp, call('echo'), { ...bearer('key-a'), forwarded: 'for=x' });
    assert.equal([proxied.status, proxied.text.includes(loopbackOnly)], [403, true]);
    const env = { ...keys, PUBLIC_URL: 'https://shop.example' };
    const { server } = toolServer({ env, loopbackOnly });
    assert.match((await rejection(server.listen())).message, `shop.example. ${loopbackOnly}`);
  }),
);

const signedBy = async ({ method, url, body }) => ({
  id: `${method} ${url} ${(await body()).length}`,
});
test(
  '`authenticate` can read the request as it was sent',
  served({ authenticate: signedBy, maxBodyBytes: 200_000 }, async ({ mcp }) => {
    const text = ` ${JSON.stringify(call('whoami', { pad: 'x'.repeat(100_000) }))}`;
    assert.is(nameIn(await post(`${mcp}/?a=%20`, text)), `POST ${mcp}/?a=%20 ${text.length}`);
    assert.is((await post(mcp, text + text)).status, 413);
  }),
);

test.run();
