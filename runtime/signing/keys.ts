import { createPrivateKey, createPublicKey, type JsonWebKey, type KeyObject } from 'node:crypto';
import type { JsonObject } from '../json.js';
import { type Algorithm, algorithmOf, algorithms, sha256 } from './rfc9421.js';

export interface SigningKey {
  id: string;
  algorithm: Algorithm;
  privateKey: KeyObject;
  /** What to publish, with the members that AdCP's verifiers demand. */
  publicJwk: JsonObject;
}

/** Reads a private Ed25519 or P-256 JWK. Without a `kid`, its thumbprint is its id. */
export function signingKey(privateJwk: JsonWebKey): SigningKey {
  const privateKey = createPrivateKey({ key: privateJwk, format: 'jwk' });
  const { crv, kty, x, y } = createPublicKey(privateKey).export({ format: 'jwk' });
  const algorithm = algorithmOf(crv);
  if (!algorithm) throw new TypeError('A signing key must be an Ed25519 or P-256 key.');
  // In this order, these members are the input of an RFC 7638 thumbprint.
  const members = { crv: crv!, kty: kty!, x: x!, ...(y && { y }) };
  const { kid } = privateJwk;
  const id = typeof kid === 'string' ? kid : sha256(JSON.stringify(members)).toString('base64url');
  const { alg } = algorithms[algorithm];
  const purpose = { alg, use: 'sig', key_ops: ['verify'], adcp_use: 'request-signing' };
  return { id, algorithm, privateKey, publicJwk: { ...members, kid: id, ...purpose } };
}

const imported = new WeakMap<JsonWebKey, KeyObject>();

/** The key, if the JWK says that it verifies this algorithm for one of these uses. */
export function verifyingKey(
  jwk: JsonWebKey,
  algorithm: Algorithm,
  uses: readonly unknown[],
): KeyObject | undefined {
  const { alg, kty, crv } = algorithms[algorithm];
  const { use, key_ops: operations, adcp_use: adcpUse } = jwk;
  const verifies = use === 'sig' && Array.isArray(operations) && operations.includes('verify');
  const fits = (jwk['alg'] ?? alg) === alg && jwk.kty === kty && jwk.crv === crv;
  if (!verifies || !fits || !uses.includes(adcpUse)) return undefined;
  try {
    if (!imported.has(jwk)) imported.set(jwk, createPublicKey({ key: jwk, format: 'jwk' }));
    return imported.get(jwk);
  } catch {
    return undefined;
  }
}
