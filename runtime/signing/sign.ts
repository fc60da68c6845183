import { type JsonWebKey, randomBytes } from 'node:crypto';
import { componentValues, requiredComponents } from './components.js';
import { type SigningKey, signingKey } from './keys.js';
import { MAX_VALID_SECONDS, MIN_NONCE_BYTES, requestProfile, SignatureError } from './profile.js';
import type { HttpMessage, SigningProfile } from './profile.js';
import { sha256, signatureBase, signatureInput, signBytes } from './rfc9421.js';

export interface OutgoingMessage extends HttpMessage {
  body?: string | Uint8Array;
}

/** The headers to add. Each attempt needs its own, since a nonce is accepted once. */
export function signatureHeaders(
  message: OutgoingMessage,
  key: SigningKey,
  profile: SigningProfile,
): Record<string, string> {
  const { body = '' } = message;
  const values = componentValues(message);
  if (!values) throw new SignatureError(profile, 'target_uri_malformed');
  const components = requiredComponents(body.length > 0, profile.contentDigest !== 'forbidden');
  const digest = `sha-256=:${sha256(body).toString(profile.encoding)}:`;
  const created = Math.floor(Date.now() / 1000);
  const input = signatureInput(components, {
    created,
    expires: created + MAX_VALID_SECONDS,
    nonce: randomBytes(MIN_NONCE_BYTES).toString('base64url'),
    keyid: key.id,
    alg: key.algorithm,
    tag: profile.tag,
  });
  const base = signatureBase(input, values.set('content-digest', digest));
  if (!base) throw new TypeError('A message with a body needs a Content-Type to be signed.');
  const signature = signBytes(key.algorithm, base, key.privateKey).toString(profile.encoding);
  return {
    ...(components.includes('content-digest') && { 'content-digest': digest }),
    'signature-input': `sig1=${input.text}`,
    signature: `sig1=:${signature}:`,
  };
}

export interface RequestSignerOptions {
  /** A private Ed25519 or P-256 JWK, with the `kid` under which it is published. */
  key: JsonWebKey;
  /** The AdCP release that the requests are in, such as `3.1`. */
  release: string;
  /** The seller's `request_signing.covers_content_digest`. Default: the body is covered. */
  contentDigest?: SigningProfile['contentDigest'];
}

/** Makes the function that gives a request's signature headers. */
export function createRequestSigner({
  key,
  release,
  contentDigest = 'required',
}: RequestSignerOptions) {
  const signer = signingKey(key);
  const profile = { ...requestProfile(release), contentDigest };
  return (request: OutgoingMessage) => signatureHeaders(request, signer, profile);
}
