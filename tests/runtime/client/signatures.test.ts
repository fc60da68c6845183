// The client against a real generated server, with signatures in both directions.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import {
  createAdcpClient,
  createWebhookVerifier,
  signingKey,
} from '../../../runtime/client/index.js';
import { createAdcpServer } from '../../../runtime/internal.js';
import { bought, buy } from '../support/seller.js';
import { rejection } from '../support/wire.js';

const key = { ...generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' }), kid: 'one' };

const handler = createMediaBuy.implement(async (_request, { commit, submit, tasks, caller }) => {
  const submitted = await commit(async () => submit());
  const task = { callerId: caller.id, taskId: submitted.task_id };
  await tasks.complete(task, createMediaBuy, bought(caller.id));
  return submitted;
});

test('a seller that demands signatures takes ours, and its webhook verifies', async () => {
  const server = createAdcpServer(
    { spec, tools: [], handlers: { 'create-media-buy.ts': handler } },
    {
      mode: 'test',
      env: { PORT: '0', LOG_LEVEL: 'silent', ADCP_WEBHOOKS: 'loopback' },
      requestSigning: { mode: 'required', buyers: { ann: { keys: [signingKey(key).publicJwk] } } },
    },
  );
  const receiver = createServer().listen(0, '127.0.0.1');
  try {
    const { url } = await server.listen();
    const clientOf = (path, options) =>
      createAdcpClient({ createMediaBuy }, { url: url + path, ...options }, spec);
    for (const path of ['/mcp', '/a2a']) {
      const reply = await clientOf(path, { signing: { key } }).createMediaBuy.andWait(buy());
      assert.is(reply.media_buy_id, 'ann');
      assert.is((await rejection(clientOf(path).createMediaBuy(buy()))).status, 401);
    }

    const hook = `http://127.0.0.1:${receiver.address().port}/hook`;
    const arrival = once(receiver, 'request');
    const order = buy({ push_notification_config: { url: hook, operation_id: 'spring' } });
    await clientOf('/mcp', { signing: { key } }).createMediaBuy(order);
    const [request, response] = await arrival;
    const webhook = {
      method: 'POST',
      url: hook,
      headers: request.headers,
      body: await buffer(request),
    };
    response.end();
    const { keys } = await (await fetch(`${url}/.well-known/jwks.json`)).json();
    const verify = createWebhookVerifier({ keys });
    assert.is((await rejection(verify({ ...webhook, body: '{}' }))).name, 'SignatureError');
    assert.is((await createWebhookVerifier({ keys })(webhook)).operation_id, 'spring');
  } finally {
    receiver.close().closeAllConnections();
    await server.close();
  }
});

test("a handler learns its caller's address from the seller's own settings", async () => {
  const echo = createMediaBuy.implement((_request, { caller }) =>
    bought(caller.agentUrl ?? 'none'),
  );
  const callers = { ann: { id: 'ann' }, bob: { id: 'bob', agentUrl: 'https://bob.example' } };
  const server = createAdcpServer(
    { spec, tools: [], handlers: { 'create-media-buy.ts': echo } },
    {
      mode: 'test',
      env: { PORT: '0', LOG_LEVEL: 'silent', ADCP_WEBHOOKS: 'loopback' },
      authenticate: ({ token }) => callers[token] ?? { id: token },
      // No request here is signed, so these keys are never fetched.
      requestSigning: { mode: 'accepted', buyers: { ann: { agentUrl: 'https://ann.example' } } },
    },
  );
  try {
    const url = `${(await server.listen()).url}/mcp`;
    const addressOf = async (token) => {
      const client = createAdcpClient({ createMediaBuy }, { url, token }, spec);
      return (await client.createMediaBuy(buy())).media_buy_id;
    };
    assert.equal(await Promise.all(['ann', 'bob', 'cy'].map(addressOf)), [
      'https://ann.example',
      'https://bob.example',
      'none',
    ]);
  } finally {
    await server.close();
  }
});

test.run();
