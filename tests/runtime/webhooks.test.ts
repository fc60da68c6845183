import { createHash, createHmac, createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { rejects } from 'node:assert/strict';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../generated/tools/create-media-buy.js';
import { validateBrand } from '../../generated/validators/brand.js';
import { checkedAddresses, readReach, urlRefusal } from '../../runtime/outbound/address-filter.js';
import { FilteredOutbound } from '../../runtime/outbound/outbound.js';
import { webhookDelivery } from '../../runtime/webhooks/delivery.js';
import { parseSigningKeys } from '../../runtime/webhooks/keys.js';
import { canonicalTarget } from '../../runtime/signing/components.js';
import {
  bought,
  buy,
  eventually,
  onEachDatabase,
  receiver,
  seller,
  tests,
} from './support/seller.js';

const production = readReach({});
const privateJwk = () => generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
const noLookUp = () => assert.unreachable('made a look-up');

// These tests ask the filter for its decision. Nothing in them opens a connection.
tests('address filter', (test) => {
  const reserved = `10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 127.0.0.1 169.254.1.1 0.0.0.0 0.1.2.3
    224.0.0.1 240.0.0.1 255.255.255.255 198.18.0.1 ::1 :: fc00::1 fd00::1 fe80::1 fec0::1 ff02::1
    ::ffff:10.0.0.1 ::ffff:8.8.8.8 ::a00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/);

  test('a reserved address is refused, as a literal and as any of the answers of DNS', async () => {
    for (const address of reserved) {
      const host = address.includes(':') ? `[${address}]` : address;
      assert.ok(urlRefusal(`https://${host}/`, production), address);
      const resolve = async () => ['8.8.8.8', address];
      assert.is(
        await checkedAddresses('https://a.example', production, resolve),
        undefined,
        address,
      );
    }
    const open = ['8.8.8.8', '2606:4700::1'];
    assert.equal(
      await checkedAddresses('https://a.example:9443', production, async () => open),
      open,
    );
  });

  test('other spellings of loopback, and other schemes, are refused', () => {
    for (const host of [
      '2130706433',
      '0x7f.1',
      '127.1',
      'LOCALHOST.',
      'a.localhost',
      'a@127.0.0.1',
    ]) {
      assert.match(urlRefusal(`https://${host}/`, production), 'reserved');
    }
    for (const url of ['http://a.example', 'file:///a', 'mailto:a@a.example']) {
      assert.is(urlRefusal(url, production), 'must use https');
    }
  });

  test('the sandbox adds loopback only, and the loopback setting looks nothing up', async () => {
    const sandbox = readReach({ ADCP_SANDBOX: '1' });
    assert.is(urlRefusal('http://localhost:1', sandbox), undefined);
    assert.ok(urlRefusal('https://10.0.0.1', sandbox) && urlRefusal('http://a.example', sandbox));
    const local = readReach({ ADCP_SANDBOX: '1', ADCP_WEBHOOKS: 'loopback' });
    for (const url of ['https://a.example', 'https://8.8.8.8']) {
      assert.is(urlRefusal(url, local), undefined);
      assert.is(await checkedAddresses(url, local, noLookUp), undefined);
    }
    assert.throws(() => readReach({ ADCP_WEBHOOKS: 'local' }), /must be "loopback"/);
  });

  test('an attempt goes to the checked addresses, and its answer decides what is next', async () => {
    const keys = async () => parseSigningKeys(JSON.stringify(privateJwk()))[0];
    const posted = [];
    const next = async (statusCode, headers = {}, address = '8.8.8.8') => {
      const send = async ({ addresses }) => (
        posted.push(addresses),
        { statusCode, headers, destroy() {} }
      );
      const outbound = new FilteredOutbound(production, { resolve: async () => [address], send });
      return webhookDelivery(outbound, keys)
        .deliver({ target: { url: 'https://a.example' }, body: {} }, new AbortController())
        .then(
          () => 'delivered',
          (error) => error.afterMs || error.name,
        );
    };
    assert.equal([await next(200, {}, '10.0.0.1'), posted], ['OutboxRefusal', []]);
    assert.equal([await next(204), posted], ['delivered', [['8.8.8.8']]]);
    for (const status of [302, 401, 404, 500]) assert.is(await next(status), 'OutboxRetry');
    const challenge = { 'www-authenticate': 'Signature error="webhook_signature_invalid"' };
    assert.is(await next(401, challenge), 'OutboxRefusal');
    assert.is(await next(409), 'OutboxRefusal');
    assert.is(await next(429, { 'retry-after': '120' }), 120_000);
    const inAnHour = new Date(Date.now() + 3_600_000).toUTCString();
    assert.ok((await next(503, { 'retry-after': inAnHour })) > 3_500_000);
  });

  test('URLs are signed in their canonical form', () => {
    const url = canonicalTarget(
      'HTTPS://user:pw@Bücher.example:443/a/./b//%7e%2f?b=%7e&a=1+2#part',
    );
    assert.is(url.uri, 'https://xn--bcher-kva.example/a/b//~%2F?b=%7e&a=1+2');
  });
});

onEachDatabase('webhooks', (test, emptyDatabase) => {
  async function start(url, env = { ADCP_WEBHOOKS: 'loopback', ADCP_OUTBOX_SPEED: '100' }) {
    let state;
    const handlers = [createMediaBuy.implement(() => bought())];
    const shop = await seller({ url, env, handlers, services: (given) => ((state = given), {}) });
    const keys = async () => (await shop.dispatcher.document('/.well-known/jwks.json', '')).keys;
    const isEmpty = async () =>
      (await state.outbox.list()).every(({ status }) => status === 'refused');
    return { ...shop, keys, isEmpty, webhooks: state.webhooks };
  }

  test('a retry has the same body and a fresh signature, by the key that all replicas publish', async () => {
    const url = await emptyDatabase();
    const [shop, other] = [await start(url), await start(url)];
    const hook = await receiver((count) => (count === 1 ? [307, { location: '/moved' }] : [200]));
    await shop.webhooks.send({ url: `${hook.origin}/a%7e?` }, { event: 'é' });
    await eventually(shop.isEmpty);
    const [jwk] = await other.keys();
    assert.equal([await shop.keys(), jwk.d], [[jwk], undefined]);

    assert.equal(
      hook.received.map(({ path }) => path),
      ['/a~?', '/a~?'],
    );
    const [first, second] = hook.received;
    assert.is(first.body, second.body);
    assert.is.not(first.headers.signature, second.headers.signature);
    const { headers, body } = second;
    const base = [
      '"@method": POST',
      `"@target-uri": ${hook.origin}/a~?`,
      `"@authority": ${headers.host}`,
      `"content-type": ${headers['content-type']}`,
      `"content-digest": sha-256=:${createHash('sha256').update(body).digest('base64url')}:`,
      `"@signature-params": ${headers['signature-input'].slice('sig1='.length)}`,
    ].join('\n');
    const signature = Buffer.from(/^sig1=:([\w-]+):$/.exec(headers.signature)[1], 'base64url');
    assert.ok(
      verify(null, Buffer.from(base), createPublicKey({ key: jwk, format: 'jwk' }), signature),
    );
  });

  test('a legacy scheme replaces the signature, and its secret is never logged', async () => {
    const [shop, hook] = [await start(await emptyDatabase()), await receiver()];
    const credentials = 's'.repeat(32);
    for (const url of [hook.origin, `https://buyer.example/${credentials}`]) {
      for (const scheme of ['Bearer', 'HMAC-SHA256']) {
        await shop.webhooks.send({ url, authentication: { schemes: [scheme], credentials } }, {});
      }
    }
    await eventually(shop.isEmpty);
    assert.not(hook.received.some(({ headers }) => headers.signature));
    assert.ok(
      hook.received.some(({ headers }) => headers.authorization === `Bearer ${credentials}`),
    );
    const { headers, body } = hook.received.find(({ headers }) => !headers.authorization);
    const mac = createHmac('sha256', credentials).update(`${headers['x-adcp-timestamp']}.${body}`);
    assert.is(headers['x-adcp-signature'], `sha256=${mac.digest('hex')}`);
    assert.is(shop.logs.filter(({ msg }) => msg === 'An outbox entry was given up').length, 2);
    assert.not.match(JSON.stringify(shop.logs), credentials);
  });

  test('an unusable URL fails the request, and a reply given at once queues nothing', async () => {
    const shop = await start(await emptyDatabase());
    const create = (url) =>
      shop.call('create_media_buy', buy({ push_notification_config: { url } }));
    assert.is(
      (await create('http://buyer.example')).adcp_error.field,
      'push_notification_config.url',
    );
    assert.is((await create('https://buyer.example')).status, 'completed');
    assert.ok(await shop.isEmpty());
  });

  test('configured keys are all published, and brand.json leads to them', async () => {
    const url = await emptyDatabase();
    const ADCP_SIGNING_KEYS = JSON.stringify([{ ...privateJwk(), kid: 'new' }, privateJwk()]);
    const shop = await start(url, { ADCP_SIGNING_KEYS });
    const keys = await shop.keys();
    assert.equal([keys.length, keys[0].kid, keys[1].adcp_use], [2, 'new', 'request-signing']);
    const brand = await shop.dispatcher.document('/.well-known/brand.json', 'https://s.example');
    assert.equal(validateBrand(brand), []);
    assert.is(brand.house.agents[0].jwks_uri, 'https://s.example/.well-known/jwks.json');
    await rejects(start(url, { ADCP_SIGNING_KEYS: 'secret' }), /^Error: ADCP_SIGNING_KEYS must be/);
  });
});
