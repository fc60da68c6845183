// Where the client gets tokens, and where its webhook verifier gets keys. No call leaves the process.
import { generateKeyPairSync } from 'node:crypto';
import { mock } from 'node:test';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createClient } from '../../../generated/client.js';
import {
  createWebhookVerifier,
  SignatureError,
  signingKey,
} from '../../../runtime/client/index.js';
import { webhookProfile } from '../../../runtime/signing/profile.js';
import { revocationList } from '../../../runtime/signing/revocations.js';
import { signatureHeaders } from '../../../runtime/signing/sign.js';
import { rejection } from '../support/wire.js';

const agentUrl = 'https://seller.example/mcp';
const protocolVersion = '2026-07-28';
const result = (structuredContent) => Response.json({ result: { structuredContent } });

test.after.each(() => mock.reset());

test('a token is fetched once, renewed after a 401, and asked of the given issuer alone', async () => {
  const issuer = 'https://login.example';
  const [grants, hosts] = [[], new Set()];
  let valid = 'token-1';
  const fetch = async (url, { headers, body }) => {
    hosts.add(url.host);
    if (url.pathname.includes('oauth-authorization')) return new Response('', { status: 404 });
    if (url.pathname.includes('openid'))
      return Response.json({ issuer, token_endpoint: `${issuer}/token` });
    if (url.pathname === '/token') {
      grants.push(Object.fromEntries(body));
      return Response.json({ access_token: `token-${grants.length}`, token_type: 'Bearer' });
    }
    if (headers.authorization === `Bearer ${valid}`) return result({ accounts: [] });
    return new Response('', { status: 401 });
  };
  const clientCredentials = { issuer, clientId: 'acme', clientSecret: 's', scope: 'buy' };
  const client = createClient({ url: agentUrl, protocolVersion, fetch, clientCredentials });
  await Promise.all([client.listAccounts({}), client.listAccounts({})]);
  assert.equal(grants, [{ resource: agentUrl, scope: 'buy', grant_type: 'client_credentials' }]);
  valid = 'token-2';
  await client.listAccounts({});
  valid = 'none';
  assert.is((await rejection(client.listAccounts({}))).status, 401);
  assert.equal([grants.length, [...hosts]], [3, ['login.example', 'seller.example']]);
});

test("a 3.0 seller's reply is read as 3.0, and a broken reply to a write has its key", async () => {
  const answering = (reply) =>
    createClient({ url: agentUrl, protocolVersion, fetch: async () => result(reply) });
  const cancel = { account: { account_id: 'a' }, media_buy_id: 'mb', canceled: true };
  assert.equal(await answering({ media_buy_id: 'mb', status: 'canceled' }).updateMediaBuy(cancel), {
    media_buy_id: 'mb',
    media_buy_status: 'canceled',
    status: 'completed',
  });
  const idempotency_key = 'k'.repeat(20);
  for (const broken of [{ media_buy_id: 'mb', adcp_version: '3.1' }, { media_buy_id: 7 }, {}]) {
    const error = await rejection(answering(broken).updateMediaBuy({ ...cancel, idempotency_key }));
    assert.equal([error.name, error.idempotencyKey], ['InvalidReplyError', idempotency_key]);
  }
});

function newKey(kid) {
  const { privateKey } = generateKeyPairSync('ed25519');
  return signingKey({ ...privateKey.export({ format: 'jwk' }), kid });
}

function signedBy(key) {
  const headers = { 'content-type': 'application/json' };
  const message = { method: 'POST', url: 'https://buyer.example/hook', headers, body: '{"a":1}' };
  return { ...message, headers: { ...headers, ...signatureHeaders(message, key, webhookProfile) } };
}

/** `files` holds a document, a text or an HTTP status, by URL. */
function verifierOf(key, changes = {}, options = {}) {
  const asked = [];
  const files = {
    'https://seller.example/.well-known/brand.json': { agents: [{ url: agentUrl }] },
    'https://seller.example/.well-known/jwks.json': { keys: [key.publicJwk] },
    ...changes,
  };
  const fetch = async (url) => {
    asked.push(url);
    const file = files[url] ?? 404;
    if (typeof file === 'string') return new Response(file);
    return typeof file === 'number' ? new Response('', { status: file }) : Response.json(file);
  };
  return { verify: createWebhookVerifier({ agentUrl, fetch, ...options }), files, asked };
}

test('keys that cannot be fetched are no verdict, and are fetched again soon', async () => {
  mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const key = newKey('k');
  for (const [name, status] of [
    ['jwks.json', 503],
    ['governance-revocations.json', 403],
    ['governance-revocations.json', 429],
  ]) {
    const url = `https://seller.example/.well-known/${name}`;
    const { verify, files } = verifierOf(key, { [url]: status });
    assert.not.instance(await rejection(verify(signedBy(key))), SignatureError);
    files[url] = name === 'jwks.json' ? { keys: [key.publicJwk] } : 404;
    mock.timers.tick(2000);
    assert.equal(await verify(signedBy(key)), { a: 1 });
  }
});

test('a revocation list counts in any JWS form, and only if its own operator signed it', async () => {
  const [key, sibling, origin] = [newKey('k'), newKey('gov'), 'https://seller.example'];
  const agents = [{ url: agentUrl }, { url: `${origin}/gov`, jwks_uri: `${origin}/gov/keys` }];
  const outcomeOf = (list, options?) =>
    verifierOf(
      key,
      {
        [`${origin}/.well-known/brand.json`]: { agents },
        [`${origin}/gov/keys`]: { keys: [sibling.publicJwk] },
        [`${origin}/.well-known/governance-revocations.json`]: list,
        'https://publisher.example/.well-known/adagents.json': {
          authorized_agents: [{ url: agentUrl, signing_keys: [key.publicJwk] }],
        },
      },
      options,
    )
      .verify(signedBy(key))
      .then(
        () => 'passed',
        (error) => (error.code ?? error.cause.code).replace('webhook_signature_', ''),
      );
  const list = await revocationList(origin, ['k'], key);
  const bySibling = await revocationList(origin, ['k'], sibling);
  const [{ payload }, [signed]] = [list, list.signatures];
  const compact = `${signed.protected}.${payload}.${signed.signature}`;
  for (const form of [list, { payload, ...signed }, compact, bySibling])
    assert.is(await outcomeOf(form), 'key_revoked');
  assert.is(await outcomeOf(bySibling, { publisherDomain: 'publisher.example' }), 'key_revoked');

  const empty = await revocationList(origin, [], key);
  for (const form of [empty, 404, '<html>Home</html>', { service: 'up' }])
    assert.is(await outcomeOf(form), 'passed');
  for (const form of [
    await revocationList('https://other.example', [], key),
    await revocationList(origin, [], newKey('k')),
    { ...list, payload: empty.payload },
    { ...empty, payload: undefined, signatures: undefined },
    { payload: empty.payload },
  ])
    assert.is(await outcomeOf(form), 'jwks_unavailable');
});

test('a signed revocation list that goes missing is overdue, and not empty', async () => {
  mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const [key, origin] = [newKey('k'), 'https://seller.example'];
  const url = `${origin}/.well-known/governance-revocations.json`;
  const { verify, files } = verifierOf(key, { [url]: await revocationList(origin, [], key) });
  await verify(signedBy(key));
  mock.timers.tick(3_600_000);
  files[url] = 404;
  assert.is(
    (await rejection(verify(signedBy(key)))).cause.code,
    'webhook_signature_revocation_stale',
  );
  mock.timers.tick(2000);
  files[url] = await revocationList(origin, [], key);
  assert.equal(await verify(signedBy(key)), { a: 1 });
});

test('an address that the seller names is filtered before it is fetched', async () => {
  const key = newKey('k');
  for (const jwks_uri of ['http://keys.example/k', 'https://10.0.0.1/k', 'https://127.0.0.1/k']) {
    const brand = { agents: [{ url: agentUrl, jwks_uri }] };
    const { verify, asked } = verifierOf(key, {
      'https://seller.example/.well-known/brand.json': brand,
      [jwks_uri]: { keys: [key.publicJwk] },
    });
    await rejection(verify(signedBy(key)));
    assert.not(asked.includes(jwks_uri));
  }
});

test("the brand.json that the seller declares is used, and a publisher's pin overrules it", async () => {
  const [own, pinned] = [newKey('own'), newKey('pinned')];
  const brand_json_url = 'https://www.seller.example/brand.json';
  const capabilities = { structuredContent: { identity: { brand_json_url } } };
  const { verify } = verifierOf(own, {
    [agentUrl]: { result: { supportedVersions: [protocolVersion], ...capabilities } },
    'https://seller.example/.well-known/brand.json': 404,
    [brand_json_url]: { agents: [{ url: agentUrl }] },
  });
  assert.equal(await verify(signedBy(own)), { a: 1 });

  const pins = { authorized_agents: [{ url: agentUrl, signing_keys: [pinned.publicJwk] }] };
  const strict = verifierOf(
    own,
    { 'https://publisher.example/.well-known/adagents.json': pins },
    { publisherDomain: 'publisher.example' },
  );
  assert.equal(await strict.verify(signedBy(pinned)), { a: 1 });
  assert.is((await rejection(strict.verify(signedBy(own)))).code, 'webhook_signature_key_unknown');
});

test.run();
