import { createHash, createHmac, randomBytes, sign } from 'node:crypto';
import type { SigningKey } from './keys.js';
import type { WebhookTarget } from './types.js';

export const SIGNING_PROFILE = 'adcp/webhook-signing/v1';
const VALID_SECONDS = 300;
const CONTENT_TYPE = 'application/json';

/** The URL as AdCP signs it: no user or fragment, and the path's escapes in their normal form. */
export function canonicalUrl(text: string): URL {
  const url = new URL(text);
  url.username = url.password = url.hash = '';
  url.pathname = url.pathname.replaceAll(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
  return url;
}

/** The headers that authenticate one attempt: the buyer's legacy scheme, or else RFC 9421. */
export function webhookHeaders(
  { url, authentication }: WebhookTarget,
  body: string,
  key: SigningKey,
): Record<string, string> {
  const now = Math.floor(Date.now() / 1000);
  const proof = authentication
    ? legacyHeaders(authentication, body, now)
    : signatureHeaders(canonicalUrl(url), body, key, now);
  return { 'content-type': CONTENT_TYPE, ...proof };
}

function legacyHeaders(
  { schemes, credentials = '' }: NonNullable<WebhookTarget['authentication']>,
  body: string,
  now: number,
): Record<string, string> {
  if (schemes[0] === 'Bearer') return { authorization: `Bearer ${credentials}` };
  const mac = createHmac('sha256', credentials).update(`${now}.${body}`).digest('hex');
  return { 'x-adcp-signature': `sha256=${mac}`, 'x-adcp-timestamp': String(now) };
}

/** AdCP's profile fixes every choice, and differs from the RFC in using unpadded base64url. */
function signatureHeaders(
  url: URL,
  body: string,
  key: SigningKey,
  now: number,
): Record<string, string> {
  const digest = `sha-256=:${createHash('sha256').update(body).digest('base64url')}:`;
  const components = Object.entries({
    '@method': 'POST',
    '@target-uri': url.href,
    '@authority': url.host,
    'content-type': CONTENT_TYPE,
    'content-digest': digest,
  });
  const parameters = [
    `(${components.map(([name]) => `"${name}"`).join(' ')})`,
    `created=${now}`,
    `expires=${now + VALID_SECONDS}`,
    `nonce="${randomBytes(16).toString('base64url')}"`,
    `keyid=${JSON.stringify(key.id)}`,
    'alg="ed25519"',
    `tag="${SIGNING_PROFILE}"`,
  ].join(';');
  const base = [...components, ['@signature-params', parameters]]
    .map(([name, value]) => `"${name}": ${value}`)
    .join('\n');
  const signature = sign(null, Buffer.from(base), key.privateKey).toString('base64url');
  return {
    'content-digest': digest,
    'signature-input': `sig1=${parameters}`,
    signature: `sig1=:${signature}:`,
  };
}
