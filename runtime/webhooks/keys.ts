import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import type { JsonObject } from '../json.js';
import type { Store } from '../store/store.js';

export interface SigningKey {
  id: string;
  privateKey: KeyObject;
  publicJwk: JsonObject;
}

/** The first key signs. All are published, so that a key can be replaced without a gap. */
export type SigningKeys = [SigningKey, ...SigningKey[]];

const STORED_KEY = 'signing-key';

/** Reads `ADCP_SIGNING_KEYS`: a private Ed25519 JWK, or a JSON list of them. */
export function parseSigningKeys(text: string): SigningKeys {
  try {
    const [first, ...others] = [JSON.parse(text) as JsonWebKey | JsonWebKey[]].flat();
    return [signingKey(first!), ...others.map(signingKey)];
  } catch {
    // The parser's own message would quote the secret.
    throw new Error('ADCP_SIGNING_KEYS must be a private Ed25519 JWK, or a JSON list of them.');
  }
}

/** The key that all replicas share through the database. The first to need it makes it. */
export async function storedSigningKeys({ own }: Store): Promise<SigningKeys> {
  const fresh = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  const { value } = await own
    .insertInto('adcp_values')
    .values({ name: STORED_KEY, value: JSON.stringify(fresh), expires_at: null })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ expires_at: null }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return parseSigningKeys(value);
}

function signingKey(jwk: JsonWebKey): SigningKey {
  const privateKey = createPrivateKey({ key: jwk, format: 'jwk' });
  if (privateKey.asymmetricKeyType !== 'ed25519') throw new TypeError('Not an Ed25519 key.');
  const { x } = createPublicKey(privateKey).export({ format: 'jwk' });
  // In this order, these members are the input of an RFC 7638 thumbprint.
  const members = { crv: 'Ed25519', kty: 'OKP', x: x! };
  const thumbprint = createHash('sha256').update(JSON.stringify(members)).digest('base64url');
  const id = typeof jwk['kid'] === 'string' ? jwk['kid'] : thumbprint;
  const purpose = { alg: 'EdDSA', use: 'sig', key_ops: ['verify'], adcp_use: 'request-signing' };
  return { id, privateKey, publicJwk: { ...members, kid: id, ...purpose } };
}
