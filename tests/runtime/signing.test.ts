import { rejects } from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../generated/tools/create-media-buy.js';
import { getAdcpCapabilities } from '../../generated/tools/get-adcp-capabilities.js';
import { RequestSignatures } from '../../runtime/adcp/signatures/check.js';
import { readSigningPolicy } from '../../runtime/adcp/signatures/policy.js';
import { AgentKeys } from '../../runtime/signing/agent-keys.js';
import {
  createRequestSigner,
  createWebhookVerifier,
  signingKey,
} from '../../runtime/client/index.js';
import { webhookProfile } from '../../runtime/signing/profile.js';
import { signatureHeaders } from '../../runtime/signing/sign.js';
import { tempFolder } from '../support/tree.js';
import { bought, onEachDatabase, seller, tests } from './support/seller.js';

const newKey = (kid, type = 'ed25519') => ({
  ...generateKeyPairSync(type, { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }),
  kid,
});
const published = (jwk) => ({ keys: [signingKey(jwk).publicJwk] });
const handlers = [createMediaBuy.implement(() => bought())];
const post = {
  method: 'POST',
  url: 'https://seller.example/mcp',
  headers: { 'content-type': 'application/json' },
};
const call = (name, input = {}) => ({ method: 'tools/call', params: { name, arguments: input } });

function request(message, key) {
  const body = typeof message === 'string' ? message : JSON.stringify(message);
  const signature = key && createRequestSigner({ key, release: '3.2' })({ ...post, body });
  return { ...post, body, headers: { ...post.headers, ...signature } };
}

/** The caller that the request is served as, or the code that it is refused with. */
async function verdict({ dispatcher }, sent, bearer) {
  try {
    const { caller, finish } = await dispatcher.signatures.begin(sent, bearer && { id: bearer });
    await finish(() => Buffer.from(sent.body), JSON.parse(sent.body));
    return caller?.id;
  } catch (error) {
    return error.code.replace(/^request_(signature_)?/, '');
  }
}

onEachDatabase('signed requests', (test, emptyDatabase) => {
  test('a signature names its buyer, also when two share a key id, and no replica takes it twice', async () => {
    const [url, acme, beta] = [await emptyDatabase(), newKey('k'), newKey('k', 'ec')];
    const requestSigning = {
      mode: 'accepted',
      buyers: { acme: published(acme), beta: published(beta) },
    };
    const one = await seller({ url, handlers, requestSigning });
    const two = await seller({ url, handlers, requestSigning });
    const sent = request(call('create_media_buy'), beta);
    assert.equal([await verdict(one, sent), await verdict(two, sent)], ['beta', 'replayed']);
    assert.is(await verdict(one, request({}, acme), 'acme'), 'acme');
    assert.is(await verdict(one, request({}, acme), 'stranger'), 'key_unknown');
    assert.is(await verdict(one, { ...request({}, acme), body: '[]' }), 'digest_mismatch');
    assert.is(await verdict(one, request('{"a":{"b":1,"\\u0062":2}}', acme)), 'body_malformed');
  });
});

tests('signing', (test) => {
  test('what must be signed follows the mode, and the capabilities say so', async () => {
    const start = (requestSigning) =>
      seller({ handlers, tools: [getAdcpCapabilities], requestSigning });
    const strict = await start({ mode: 'required' });
    const skill = {
      method: 'SendMessage',
      params: { message: { parts: [{ data: { skill: 'create_media_buy' } }] } },
    };
    for (const message of [
      call('create_media_buy'),
      [call('other'), call('create_media_buy')],
      skill,
    ]) {
      assert.is(await verdict(strict, request(message), 'acme'), 'required');
    }
    assert.is(await verdict(strict, request(call('get_products')), 'acme'), 'acme');
    const { request_signing, identity } = await strict.call('get_adcp_capabilities', {});
    assert.equal(request_signing.required_for, ['create_media_buy']);
    assert.is(identity.key_origins.request_signing, 'https://seller.example');

    const lenient = await start({ mode: 'required', allowBearer: true });
    const unsigned = request(call('create_media_buy'));
    assert.equal(
      [await verdict(lenient, unsigned, 'acme'), await verdict(lenient, unsigned)],
      ['acme', 'required'],
    );
    const push = { url: 'https://a.example', authentication: { schemes: ['Bearer'] } };
    for (const push_notification_config of [push, JSON.stringify(push)]) {
      assert.is(
        await verdict(lenient, request(call('any', { push_notification_config })), 'acme'),
        'required',
      );
    }

    const trial = await start({ mode: 'accepted', warnFor: ['create_media_buy'] });
    const failing = request(call('create_media_buy'), newKey('k'));
    const halved = { ...failing, headers: { ...failing.headers, signature: undefined } };
    assert.equal(
      [
        await verdict(trial, failing, 'acme'),
        await verdict(trial, failing),
        await verdict(trial, halved, 'acme'),
      ],
      ['acme', 'key_unknown', 'header_malformed'],
    );
    assert.is((await start({})).dispatcher.signatures, undefined);
    await rejects(start({ mode: 'required', requiredFor: ['create_media_bye'] }), /Did you mean/);
    await rejects(
      start({ mode: 'accepted', buyers: { a: { keys: [newKey('k')] } } }),
      /public JWKs/,
    );
  });

  test('a tool that is open to all needs no signature', () => {
    const policy = (anonymous) =>
      readSigningPolicy({ mode: 'required' }, {}, [createMediaBuy], '3.1', anonymous).requiredFor;
    assert.equal([policy([]), policy(['create_media_buy'])], [['create_media_buy'], []]);
  });

  test("a buyer that publishes another's key is not taken for its owner", async () => {
    const key = newKey('k');
    const fetch = async (address) => {
      const { origin, pathname } = new URL(address);
      if (pathname.endsWith('brand.json')) return Response.json({ agents: [{ url: origin }] });
      if (!pathname.endsWith('jwks.json')) return new Response('', { status: 404 });
      // The copy is always found first.
      if (origin.includes('owner')) await sleep(30);
      return Response.json(published(key));
    };
    const buyers = {
      copier: { agentUrl: 'https://copier.example' },
      owner: { agentUrl: 'https://owner.example' },
    };
    const policy = readSigningPolicy({ mode: 'accepted', buyers }, {}, [], '3.2');
    const nonces = { add: async () => true, has: async () => false, isFull: async () => false };
    const dispatcher = { signatures: new RequestSignatures({ policy, nonces, fetch }) };
    assert.is(await verdict({ dispatcher }, request({}, key)), 'key_unknown');
    assert.is(await verdict({ dispatcher }, request({}, key), 'owner'), 'owner');
  });

  test('any JSON that is signed verifies, and no change to one header character does', async () => {
    const jwk = newKey('k');
    const verify = createWebhookVerifier(published(jwk));
    const property = fc.asyncProperty(fc.json(), fc.nat(), async (body, place) => {
      const signature = signatureHeaders({ ...post, body }, signingKey(jwk), webhookProfile);
      const headers = { ...post.headers, ...signature };
      const input = headers['signature-input'];
      const at = place % input.length;
      const changed = input.slice(0, at) + (input[at] === '1' ? '2' : '1') + input.slice(at + 1);
      const altered = { ...post, body, headers: { ...headers, 'signature-input': changed } };
      await rejects(verify(altered), { name: 'SignatureError' });
      assert.equal(await verify({ ...post, body, headers }), JSON.parse(body));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('a revoked stored key is replaced, and those who follow brand.json learn both', async () => {
    const url = `file:${join(tempFolder(), 'adcp.db')}`;
    const origin = 'https://seller.example';
    const keyOf = async ({ dispatcher }) =>
      (await dispatcher.document('/.well-known/jwks.json', origin)).keys[0].kid;
    const lost = await keyOf(await seller({ url }));
    const shop = await seller({ url, env: { ADCP_REVOKED_KEYS: lost } });
    let fetches = 0;
    const fetch = async (address) => {
      fetches++;
      return Response.json(await shop.dispatcher.document(new URL(address).pathname, origin));
    };
    const keys = new AgentKeys('seller', { agentUrl: `${origin}/a2a` }, fetch);
    const standing = async (id) => (await keys.find(id))[0]?.standing;
    assert.equal(
      [await standing(await keyOf(shop)), await standing(lost), await standing('unknown'), fetches],
      ['good', 'revoked', undefined, 3],
    );
  });
});
