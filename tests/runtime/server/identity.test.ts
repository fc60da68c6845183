// Buyers' records, OAuth tokens and CORS, over HTTP.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { mock } from 'node:test';
import fc from 'fast-check';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import * as assert from 'uvu/assert';
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getProducts } from '../../../generated/tools/get-products.js';
import { createAdcpServer, openSellerState } from '../../../runtime/internal.js';
import { afterTest, bought, buy, onEachDatabase, tests } from '../support/seller.js';
import { a2aClients, dataOf } from '../support/clients.js';
import { toolServer } from '../support/tools.js';
import { bearer, call, post, rejection, send } from '../support/wire.js';

const handlers = {
  search: getProducts.implement((_, { caller }) => ({
    cache_scope: 'public',
    products: [],
    ext: { caller: caller.id },
  })),
  buy: createMediaBuy.implement((_, { caller }) => bought(caller.id)),
};

async function listening(server) {
  afterTest(() => server.close());
  return (await server.listen()).url;
}

async function agent(DATABASE_URL, variables = {}, options = {}) {
  const env = { DATABASE_URL, PORT: '0', LOG_LEVEL: 'silent', ADCP_RATE_LIMIT: '0', ...variables };
  const settings = { mode: 'test', env, anonymous: ['get_products'], ...options };
  const url = await listening(createAdcpServer({ spec, tools: [], handlers }, settings));
  const staff = await openSellerState(spec, { env });
  afterTest(() => staff.close());
  const ask = async (token, tool, input) => {
    const { status, json } = await post(`${url}/mcp`, call(tool, input), token && bearer(token));
    return json.result?.structuredContent ?? { adcp_error: { code: status } };
  };
  /** The buyer's name, or else the code or status of the refusal. */
  const whoIs = async (token) => {
    const reply = await ask(token, 'create_media_buy', buy());
    return reply.adcp_error?.code ?? reply.media_buy_id;
  };
  return { url, buyers: staff.buyers, ask, whoIs };
}

/** Returns a function that moves on the clock by which the server ages its records. */
function clock() {
  const real = performance.now.bind(performance);
  let ahead = 0;
  mock.method(performance, 'now', () => real() + ahead);
  afterTest(() => mock.reset());
  return (ms = 5000) => (ahead += ms);
}

async function issuer() {
  const state = { keys: [], isDown: false };
  const server = createServer(({ url: path }, response) => {
    const documents = {
      '/tenant/.well-known/openid-configuration': { issuer: url, jwks_uri: `${url}/keys` },
      '/tenant/keys': { keys: state.keys },
    };
    const status = state.isDown ? 503 : documents[path] ? 200 : 404;
    response.writeHead(status).end(JSON.stringify(documents[path]));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterTest(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/tenant`;
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  state.keys.push({ ...(await exportJWK(publicKey)), kid: 'one' });
  const claimsOf = (claims) => ({ iss: url, sub: 'ann', exp: Date.now() / 1000 + 60, ...claims });
  const sign = (claims, key = privateKey, alg = 'ES256') =>
    new SignJWT(claimsOf(claims)).setProtectedHeader({ alg, kid: 'one' }).sign(key);
  return { url, state, claimsOf, sign };
}

onEachDatabase('buyers', (test, database) => {
  test('a key works at once, and stops on every replica within 5 s', async () => {
    const [url, passTime] = [await database(), clock()];
    const env = { ADCP_API_KEYS: 'acme:old,globex:other' };
    const replicas = [await agent(url, env), await agent(url, env)];
    const everywhere = (key) => Promise.all(replicas.map(({ whoIs }) => whoIs(key)));
    const { buyers } = replicas[0];
    const key = await buyers.addKey('acme');
    assert.equal([await everywhere(key), await everywhere('old')].flat(), Array(4).fill('acme'));
    if (url.startsWith('file:')) {
      const stored = ['', '-wal'].map((end) => readFileSync(url.slice(5) + end, 'latin1'));
      assert.not.ok(stored.join('').includes(key.slice(5)));
    }

    await buyers.revoke('acme');
    passTime();
    assert.equal(await everywhere(key), [401, 401]);
    const next = await buyers.addKey('acme');
    assert.equal(await everywhere(next), ['acme', 'acme']);
    assert.equal([await everywhere(key), await everywhere('old')].flat(), Array(4).fill(401));
    assert.equal(await everywhere('other'), ['globex', 'globex']);
  });

  test("suspending and revoking bind a caller that the server's own check names", async () => {
    const passTime = clock();
    const authenticate = ({ token }) => (token === 'mine' ? { id: 'own' } : undefined);
    const { buyers, whoIs } = await agent(await database(), {}, { authenticate });
    assert.match((await rejection(buyers.suspend('own'))).message, 'no buyer called own');
    await buyers.add('own');
    const outcomes = [];
    for (const verb of ['suspend', 'activate', 'revoke', 'activate']) {
      await buyers[verb]('own');
      passTime();
      outcomes.push(await whoIs('mine'));
    }
    assert.equal(outcomes, ['AGENT_SUSPENDED', 'own', 401, 'own']);
  });

  test('neither a new key nor the end of a suspension brings back a revoked credential', async () => {
    const passTime = clock();
    const authenticate = ({ headers }) => headers['x-key'] === 'leaked' && { id: 'own' };
    const { url, buyers, whoIs } = await agent(await database(), {}, { authenticate });
    const leaked = async () => {
      passTime();
      return (await post(`${url}/mcp`, call('create_media_buy', buy()), { 'x-key': 'leaked' }))
        .status;
    };
    await buyers.add('own');
    for (const verb of ['revoke', 'suspend', 'activate']) await buyers[verb]('own');
    await buyers.link('own', 'ann');
    const key = await buyers.addKey('own');
    assert.equal([await leaked(), await whoIs(key)], [401, 'own']);
    await buyers.activate('own');
    assert.is(await leaked(), 200);
  });

  test('the first key ends local calls for good, and lets the server be public', async () => {
    const [url, passTime] = [await database(), clock()];
    const exposed = { PUBLIC_URL: 'https://agent.example' };
    assert.match((await rejection(agent(url, exposed))).message, 'without authentication');
    const { buyers, whoIs } = await agent(url);
    assert.is(await whoIs(), 'local');
    const key = await buyers.addKey('acme');
    assert.is(await (await agent(url, exposed)).whoIs(key), 'acme');
    await buyers.revoke('acme');
    passTime();
    assert.is(await whoIs(), 401);
  });

  test('an OAuth user searches as the public does, and buys once linked', async () => {
    const [{ url: ADCP_OAUTH_ISSUER, sign }, passTime, told] = [await issuer(), clock(), []];
    const onWaitingSubject = async ({ subject, label }) => told.push([subject, label]);
    const { url, buyers, ask, whoIs } = await agent(
      await database(),
      { ADCP_OAUTH_ISSUER, ADCP_API_KEYS: 'ann:key' },
      { onWaitingSubject },
    );
    const token = await sign({ aud: `${url}/mcp`, email: 'ann@agency.example' });
    const search = { buying_mode: 'brief', brief: 'video' };
    assert.equal((await ask(token, 'get_products', search)).ext, { caller: '' });
    assert.is(await whoIs(token), 'PERMISSION_DENIED');
    assert.equal(told, [['ann', 'ann@agency.example']]);
    assert.is((await buyers.waitingSubjects()).length, 1);

    await buyers.link('acme', 'ann');
    assert.is(await whoIs(token), 'acme');
    const { send: sendA2a } = await a2aClients[0].connect(url, token);
    assert.is(dataOf(await sendA2a('create_media_buy', buy())).media_buy_id, 'acme');
    assert.match((await rejection(buyers.link('globex', 'ann'))).message, 'is the buyer acme');
    await buyers.revoke('acme');
    passTime();
    assert.is(await whoIs(token), 'PERMISSION_DENIED');
  });
});

tests('OAuth on any server', (test) => {
  test('only a token of this issuer, for this server and in date, is taken', async () => {
    const { url: ADCP_OAUTH_ISSUER, sign, claimsOf } = await issuer();
    const url = await listening(toolServer({ env: { ADCP_OAUTH_ISSUER } }).server);
    const ask = (token, headers) =>
      post(`${url}/mcp`, call('whoami'), { ...bearer(token), ...headers });
    const aud = `${url}/mcp`;
    assert.equal((await ask(await sign({ aud }))).json.result.structuredContent.name, 'oauth:ann');

    const now = Date.now() / 1000;
    const refused = {
      expired: await sign({ aud, exp: now - 10 }),
      endless: await sign({ aud, exp: undefined }),
      early: await sign({ aud, nbf: now + 60 }),
      foreign: await sign({ aud: 'https://other.example/mcp' }),
      unaddressed: await sign({}),
      nameless: await sign({ aud, sub: undefined }),
      bound: await sign({ aud, cnf: { jkt: 'key' } }),
      otherIssuer: await sign({ aud, iss: `${ADCP_OAUTH_ISSUER}2` }),
      forged: await sign({ aud }, (await generateKeyPair('ES256')).privateKey),
      symmetric: await sign({ aud }, new Uint8Array(32), 'HS256'),
      unsigned: new UnsecuredJWT(claimsOf({ aud })).encode(),
    };
    for (const [name, token] of Object.entries(refused)) {
      const { status, headers } = await ask(token);
      assert.is(status, 401, name);
      assert.match(headers['www-authenticate'], /invalid_token.*resource_metadata=/);
    }
    const byHost = await sign({ aud: 'http://localhost:1/mcp' });
    assert.is((await ask(byHost, { host: 'localhost:1' })).status, 401);
  });

  test('a token needs every scope that the server asks for, or its holder is told to get it', async () => {
    const { url: ADCP_OAUTH_ISSUER, sign } = await issuer();
    const env = { ADCP_OAUTH_ISSUER, ADCP_OAUTH_SCOPES: 'offline_access read api://app/buy' };
    const url = await listening(toolServer({ env }).server);
    const ask = async (claims) =>
      post(`${url}/mcp`, call('whoami'), bearer(await sign({ aud: url, ...claims })));
    for (const claims of [
      { scope: 'read api://app/buy' },
      { scp: 'buy read' },
      { scp: ['read', 'api://app/buy'] },
    ])
      assert.is((await ask(claims)).status, 200);
    for (const claims of [{}, { scope: 'read' }, { scope: 'read buy' }, { scp: 'reader buy' }]) {
      const { status, headers } = await ask(claims);
      assert.is(status, 403);
      assert.match(
        headers['www-authenticate'],
        /insufficient_scope.*resource_metadata=.*scope="offline_access read/,
      );
    }
  });

  test('an issuer that is down gives 503, until it is back', async () => {
    const { url: ADCP_OAUTH_ISSUER, sign, state } = await issuer();
    const url = await listening(toolServer({ env: { ADCP_OAUTH_ISSUER } }).server);
    const headers = bearer(await sign({ aud: url }));
    for (const [isDown, status] of [
      [true, 503],
      [false, 200],
    ]) {
      state.isDown = isDown;
      assert.is((await post(`${url}/mcp`, call('whoami'), headers)).status, status);
    }
  });

  test('each challenge leads to metadata that names the address that was called', async () => {
    const { url: ADCP_OAUTH_ISSUER } = await issuer();
    const env = { ADCP_OAUTH_ISSUER, ADCP_OAUTH_SCOPES: 'ads' };
    const url = await listening(toolServer({ env }).server);
    for (const resource of [url, `${url}/mcp`, `${url}/a2a`]) {
      const challenge = (await post(resource, call('whoami'))).headers['www-authenticate'];
      const { json } = await send(/resource_metadata="(.*?)", scope="ads"/.exec(challenge)[1]);
      assert.equal([json.resource, json.authorization_servers], [resource, [ADCP_OAUTH_ISSUER]]);
    }
    const card = (await send(`${url}/.well-known/agent-card.json`)).json;
    assert.match(card.securitySchemes.oauth.openIdConnectUrl, ADCP_OAUTH_ISSUER);
  });

  test('a setting that is unsafe or mistyped stops the start', async () => {
    for (const [env, message] of [
      [{ ADCP_OAUTH_ISSUER: 'http://login.example' }, 'must be an https address'],
      [{ ADCP_OAUTH_ISSUER: 'https://login.example', HOST: '0.0.0.0' }, 'needs PUBLIC_URL'],
      [{ ADCP_ALLOWED_ORIGINS: '*' }, 'takes origins'],
      [{ ADCP_ALLOWED_ORIGINS: 'https://app.example/page' }, 'takes origins'],
    ]) {
      assert.match((await rejection(toolServer({ env }).server.start())).message, message);
    }
  });
});

tests('the front', (test) => {
  test('only a listed origin gets CORS headers, and none does by default', async () => {
    const origin = 'https://app.example';
    const env = { ADCP_ALLOWED_ORIGINS: `${origin}/`, ADCP_API_KEYS: 'ann:key' };
    const [open, closed] = [toolServer({ env }), toolServer()];
    const [url, closedUrl] = [await listening(open.server), await listening(closed.server)];
    const ask = (target, from) =>
      send(target, {
        method: 'OPTIONS',
        headers: { origin: from, 'access-control-request-headers': 'authorization' },
      });
    const granted = ({ status, headers }) => [status, headers['access-control-allow-origin']];
    for (const path of ['/mcp', '/a2a', '/.well-known/agent-card.json']) {
      const reply = await ask(url + path, origin);
      assert.equal(granted(reply), [200, origin]);
      assert.is(reply.headers['access-control-allow-headers'], 'authorization');
    }
    const refused = await post(`${url}/mcp`, call('whoami'), { origin });
    assert.equal(granted(refused), [401, origin]);
    assert.match(refused.headers['access-control-expose-headers'], 'WWW-Authenticate');
    assert.equal(granted(await ask(`${url}/mcp`, 'http://app.example')), [403, undefined]);
    assert.equal(granted(await ask(`${closedUrl}/mcp`, origin)), [403, undefined]);
  });

  test('text that looks like the mark of a long number comes back as it was sent', async () => {
    const url = await listening(toolServer().server);
    const pieces = ['\uFDD0', '\uFDD1', 'number:', '\uFDD0number:', '5', '9007199254740993'];
    const text = fc
      .array(fc.constantFrom(...pieces, '\uFDD0number:9007199254740993', '"', '\\', '\\ufdd0', '['))
      .map((parts) => parts.join(''));
    const property = fc.asyncProperty(
      text,
      fc.constantFrom('', '\uFDD0', '9'),
      async (name, coded) => {
        const input = { name, list: [name], [name]: 1 };
        const escape = `\\u${coded.charCodeAt(0).toString(16).padStart(4, '0')}`;
        const body = JSON.stringify(call('echo', input));
        const { result } = (await post(`${url}/mcp`, coded ? body.replaceAll(coded, escape) : body))
          .json;
        assert.equal(
          [result.structuredContent, JSON.parse(result.content[0].text)],
          [input, input],
        );
      },
    );
    const examples = [
      ['\uFDD0number:5', ''],
      ['\uFDD0number:9007199254740993', '9'],
    ];
    await fc.assert(property, { seed: 23, numRuns: 300, examples });
  });
});
