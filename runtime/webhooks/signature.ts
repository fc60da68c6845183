import { createHmac } from 'node:crypto';
import type { SigningKey } from '../signing/keys.js';
import { webhookProfile } from '../signing/profile.js';
import { signatureHeaders } from '../signing/sign.js';
import type { WebhookTarget } from './types.js';

/** The headers that authenticate one attempt: the buyer's legacy scheme, or else RFC 9421. */
export function webhookHeaders(
  { url, authentication }: WebhookTarget,
  body: string,
  key: SigningKey,
): Record<string, string> {
  const headers = { 'content-type': 'application/json' };
  const proof = authentication
    ? legacyHeaders(authentication, body)
    : signatureHeaders({ method: 'POST', url, headers, body }, key, webhookProfile);
  return { ...headers, ...proof };
}

function legacyHeaders(
  { schemes, credentials = '' }: NonNullable<WebhookTarget['authentication']>,
  body: string,
): Record<string, string> {
  if (schemes[0] === 'Bearer') return { authorization: `Bearer ${credentials}` };
  const now = Math.floor(Date.now() / 1000);
  const mac = createHmac('sha256', credentials).update(`${now}.${body}`).digest('hex');
  return { 'x-adcp-signature': `sha256=${mac}`, 'x-adcp-timestamp': String(now) };
}
