import { rejects } from 'node:assert/strict';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { AdcpError } from '../../../runtime/adcp/api/error.js';
import { OwnKeys } from '../../../runtime/webhooks/keys.js';
import { generateKeyPairSync } from 'node:crypto';
import { bought, buy, codeOf, eventually, receiver, seller, tests } from '../support/seller.js';

const changed = {
  event: 'property_list_changed',
  list_id: 'a',
  resolved_at: '2027-01-01T00:00:00Z',
  signature: 's',
};

async function sender(mode) {
  let webhooks;
  const services = (state) => (({ webhooks } = state), {});
  const { logs } = await seller({ mode, env: { ADCP_WEBHOOKS: 'loopback' }, services });
  const { origin: url, received } = await receiver();
  const next = async () => JSON.parse((await eventually(() => received.shift())).body);
  return { webhooks, target: { url }, next, logs };
}

tests('the guard on webhooks and errors', (test) => {
  test("in production a webhook loses its undeclared fields, and the seller's own passes whole", async () => {
    const { webhooks, target, next, logs } = await sender('production');
    await webhooks.send(target, { ...changed, list_nmae: 'b' });
    assert.equal({ ...(await next()), idempotency_key: 0 }, { ...changed, idempotency_key: 0 });
    assert.match(logs.at(-1).msg, 'did you mean `list_name`');
    await webhooks.notify(
      { ...target, context: { a: 1 } },
      { task_type: 'create_media_buy', result: { ...bought('b'), revison: 2 } },
    );
    const { result, context } = await next();
    assert.equal(
      [result.media_buy_id, result.revison, result.status, context],
      ['b', undefined, 'completed', { a: 1 }],
    );
    await webhooks.send(target, { event: 'mine', anything: 1 });
    assert.is((await next()).anything, 1);
  });

  test('under test a slip in a name, a tag or a result is refused', async () => {
    const { webhooks, target } = await sender('test');
    const { event, ...untagged } = changed;
    for (const [sending, field] of [
      [() => webhooks.send(target, { ...changed, list_nmae: 'b' }), /list_nmae/],
      [() => webhooks.send(target, { ...untagged, evnet: event }), /evnet/],
      [() => webhooks.send(target, { event }), /list_id/],
      [
        () => webhooks.notify(target, { task_type: 'media_buy_delivery', result: bought() }),
        /media_buy_id/,
      ],
      [() => webhooks.notify(target, { task_type: 'create_media_buy', mesage: 'a' }), /mesage/],
    ]) {
      await rejects(sending(), { code: 'CONFIGURATION_ERROR', message: field });
    }
  });

  test('an error with a misspelt option or an invalid value is not sent in silence', async () => {
    const handlers = [
      createMediaBuy.implement(({ ext }) =>
        Promise.reject(new AdcpError('RATE_LIMITED', 'Wait.', ext)),
      ),
    ];
    const [live, strict] = [await seller({ handlers }), await seller({ handlers, mode: 'test' })];
    const fail = (shop, ext) => shop.call('create_media_buy', buy({ ext }));
    assert.is(codeOf(await fail(live, { retry_after: 5 })), 'RATE_LIMITED');
    assert.match(live.logs.at(-1).msg, 'did you mean `retryAfter`');
    assert.is(codeOf(await fail(live, { recovery: 'retry' })), 'CONFIGURATION_ERROR');
    assert.match((await fail(strict, { retry_after: 5 })).adcp_error.message, 'retry_after');
  });

  test('buyers on 3.0 get a key of their own, the same on every replica', async () => {
    const jwk = {
      ...generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' }),
      kid: 'k',
    };
    const keys = (releases) =>
      new OwnKeys({ ADCP_SIGNING_KEYS: JSON.stringify(jwk) }, undefined, releases);
    const [main, derived] = (await keys(['3.0', '3.1']).published()).map((key) => key.publicJwk);
    assert.equal(
      [derived.kid, derived.adcp_use, derived.x === main.x],
      ['k-webhooks', 'webhook-signing', false],
    );
    assert.equal((await keys(['3.0']).signerFor('3.0')).publicJwk, derived);
    assert.equal((await keys(['3.0', '3.1']).signerFor('3.1')).publicJwk, main);
    assert.is((await keys(['3.1']).published()).length, 1);
  });
});
