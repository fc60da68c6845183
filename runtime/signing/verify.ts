import type { JsonWebKey } from 'node:crypto';
import { verifyingKey } from './keys.js';
import type { NonceStore } from './nonces.js';
import { CLOCK_SKEW_SECONDS, SignatureError } from './profile.js';
import type { HttpMessage, SigningProfile } from './profile.js';
import { readSignature, type Signature } from './read.js';
import { isSignedBy, sha256 } from './rfc9421.js';

export interface KnownKey {
  /** Whose key it is. */
  signer: string;
  jwk: JsonWebKey;
  /** `stale`: the signer's revocation list is overdue. */
  standing: 'good' | 'revoked' | 'stale';
}

export interface Verifier {
  profile: SigningProfile;
  /** Two signers may have chosen the same id. Rejects if keys cannot be fetched just now. */
  findKeys(keyId: string): Promise<KnownKey[]>;
  nonces: NonceStore;
  /** Milliseconds. Default: `Date.now`. */
  now?: () => number;
}

export interface SignedHead {
  signer: string;
  keyId: string;
  /** The rest of the checklist. The message counts as signed only once this has passed. */
  verifyBody(body: Uint8Array): Promise<void>;
}

/** All of AdCP's checklist that needs no body, so that a server knows whose body it reads. */
export async function verifyHead(message: HttpMessage, verifier: Verifier): Promise<SignedHead> {
  const { profile, nonces, now = Date.now } = verifier;
  const signature = readSignature(message, profile, now() / 1000);
  const { keyId, digest, nonce, expires } = signature;
  const signer = await findSigner(signature, verifier);
  return {
    signer,
    keyId,
    async verifyBody(body) {
      if (digest && !digest.equals(sha256(body))) {
        throw new SignatureError(profile, 'signature_digest_mismatch');
      }
      // A body may be slow to arrive, and by then an earlier use of the nonce may be forgotten.
      const keepMs = (expires + CLOCK_SKEW_SECONDS) * 1000 - now();
      if (keepMs < 0) throw new SignatureError(profile, 'signature_window_invalid');
      if (
        !(await nonces.add(nonceScope(signer, keyId), nonce, keepMs + CLOCK_SKEW_SECONDS * 1000))
      ) {
        throw new SignatureError(profile, 'signature_replayed');
      }
      if (hasRepeatedKey(body)) throw new SignatureError(profile, 'body_malformed');
    },
  };
}

function nonceScope(signer: string, keyId: string): string {
  return JSON.stringify([signer, keyId]);
}

async function findSigner(signature: Signature, verifier: Verifier): Promise<string> {
  const { profile } = verifier;
  const keys = await verifier.findKeys(signature.keyId).catch((cause: unknown) => {
    throw new SignatureError(profile, 'signature_jwks_unavailable', cause);
  });
  const faults = await Promise.all(keys.map((key) => faultOf(key, signature, verifier)));
  const [match, ...others] = keys.filter((_key, index) => faults[index] === undefined);
  // If two signers publish one key, nothing says which of them is calling.
  if (match && others.length === 0) return match.signer;
  throw new SignatureError(profile, `signature_${(!match && faults[0]) || 'key_unknown'}`);
}

/** The cheap checks come first, so that a revoked or abusive key costs no cryptography. */
async function faultOf(
  { signer, jwk, standing }: KnownKey,
  { keyId, algorithm, base, bytes }: Signature,
  { profile, nonces }: Verifier,
): Promise<string | undefined> {
  if (standing === 'revoked') return 'key_revoked';
  const key = verifyingKey(jwk, algorithm, profile.keyUses);
  if (!key) return 'key_purpose_invalid';
  if (standing === 'stale') return 'revocation_stale';
  if (await nonces.isFull(nonceScope(signer, keyId))) return 'rate_abuse';
  return base && isSignedBy(algorithm, base, bytes, key) ? undefined : 'invalid';
}

const [QUOTE, BACKSLASH, COLON] = Buffer.from('"\\:');

/** JSON has one colon outside strings for each key, and parsing keeps one of each repeated key. */
function hasRepeatedKey(body: Uint8Array): boolean {
  let colons = 0;
  for (let at = 0, isInString = false; at < body.length; at++) {
    if (body[at] === BACKSLASH) at++;
    else if (body[at] === QUOTE) isInString = !isInString;
    else if (body[at] === COLON && !isInString) colons++;
  }
  const values: unknown[] = [];
  try {
    values.push(JSON.parse(new TextDecoder().decode(body)));
  } catch {
    return false;
  }
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    const members = Object.values(value);
    if (!Array.isArray(value)) colons -= members.length;
    for (const member of members) values.push(member);
  }
  return colons > 0;
}
