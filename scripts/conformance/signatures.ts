// Webhooks as they arrive on loopback, judged by the official SDK's verifier.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openSellerState } from 'adcp-codegen/runtime';
import { spec } from '../../generated/spec.js';
import { officialSdkFolder } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { createSeller } from './durability/seller.js';

interface Signing {
  StaticJwksResolver: new (keys: object[]) => object;
  createWebhookVerifier: (options: { jwks: object }) => (request: object) => Promise<object>;
}

const PATHS = [
  '',
  '/hook',
  '/a//b/../c/%e2%98%83%7E',
  '/q?b=2&a=1+%2f',
  '/empty?',
  '/part#ignored',
];

const signing = createRequire(import.meta.url)(
  join(officialSdkFolder(), 'dist/lib/signing/server.js'),
) as Signing;
const env = {
  PORT: '0',
  DATABASE_URL: `file:${join(tempFolder(), 'adcp.db')}`,
  ADCP_WEBHOOKS: 'loopback',
  LOG_LEVEL: 'silent',
};
const seller = createSeller({ env, mode: 'test' });
const { url: sellerUrl } = await seller.listen();
const operator = await openSellerState(spec, { env });
const receiver = createServer().listen(0, '127.0.0.1');
await once(receiver, 'listening');

try {
  const get = async <Body>(url: string) => (await (await fetch(url)).json()) as Body;
  const brand = await get<{ house: { agents: [{ jwks_uri: string }] } }>(
    `${sellerUrl}/.well-known/brand.json`,
  );
  const { keys } = await get<{ keys: object[] }>(brand.house.agents[0].jwks_uri);
  const verify = signing.createWebhookVerifier({ jwks: new signing.StaticJwksResolver(keys) });
  const origin = `http://localhost:${(receiver.address() as AddressInfo).port}`;

  for (const path of PATHS) {
    const arrival = once(receiver, 'request', { signal: AbortSignal.timeout(30_000) });
    await operator.webhooks.send({ url: origin + path }, { message: 'Zürich ☃' });
    const [request, response] = (await arrival) as [IncomingMessage, ServerResponse];
    const { method, headers } = request;
    const webhook = { method, headers, url: origin + request.url, body: await text(request) };
    response.end();
    const altered = { ...webhook, body: webhook.body.replace('☃', '!') };
    await assert.rejects(verify(altered), { code: 'webhook_signature_digest_mismatch' });
    await verify(webhook);
  }
  console.log(`ok: the SDK accepts ${PATHS.length} signed webhooks, and refuses each once altered`);
} finally {
  receiver.close();
  await Promise.all([operator.close(), seller.close()]);
}
