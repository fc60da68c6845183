import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { openSellerState } from 'adcp-codegen/runtime';
import { spec } from '../../../generated/spec.js';
import { sdkModule, serveOnLoopback, startSeller } from './support.js';

interface Signing {
  BrandJsonJwksResolver: new (url: string, options: object) => object;
  HttpsRevocationStore: new (
    url: string,
    options: object,
  ) => { isRevoked(id: string): Promise<boolean> };
  createWebhookVerifier: (options: object) => (request: object) => Promise<object>;
}

const PATHS = [
  '',
  '/hook',
  '/a//b/../c/%e2%98%83%7E',
  "/q?b=2&a=1+%2f'",
  '/empty?',
  '/part#ignored',
];

/** Webhooks as they arrive, judged by the SDK with the keys and revocations that it finds itself. */
export async function checkWebhooks(): Promise<string> {
  const signing = sdkModule<Signing>('signing/server.js');
  const seller = await startSeller({ env: { ADCP_REVOKED_KEYS: 'lost' } });
  const operator = await openSellerState(spec, { env: seller.env });
  const { server, origin } = await serveOnLoopback();
  const jwks = new signing.BrandJsonJwksResolver(`${seller.url}/.well-known/brand.json`, {
    agentType: 'sales',
    allowPrivateIp: true,
  });
  const revocationStore = new signing.HttpsRevocationStore(
    `${seller.url}/.well-known/governance-revocations.json`,
    { expectedIssuer: seller.url, allowPrivateIp: true },
  );
  assert.equal(await revocationStore.isRevoked('lost'), true);
  const verify = signing.createWebhookVerifier({ jwks, revocationStore });

  for (const path of PATHS) {
    const arrival = once(server, 'request', { signal: AbortSignal.timeout(30_000) });
    await operator.webhooks.send({ url: origin + path }, { message: 'Zürich ☃' });
    const [request, response] = (await arrival) as [IncomingMessage, ServerResponse];
    const { method, headers } = request;
    const webhook = { method, headers, url: origin + request.url, body: await text(request) };
    response.end();
    const altered = { ...webhook, body: webhook.body.replace('☃', '!') };
    await assert.rejects(verify(altered), { code: 'webhook_signature_digest_mismatch' });
    await verify(webhook);
  }
  await Promise.all([operator.close(), seller.close()]);
  return `the SDK accepts ${PATHS.length} signed webhooks, and refuses each once altered`;
}
