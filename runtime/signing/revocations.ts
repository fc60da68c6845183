import { isRecord, type JsonObject } from '../json.js';
import type { SigningKey } from './keys.js';
import { algorithms, signBytes } from './rfc9421.js';

/** AdCP has one list for keys of every purpose, under this name. */
export const REVOCATIONS_PATH = '/.well-known/governance-revocations.json';
const UPDATE_EVERY_MS = 300_000;

export interface Revocations {
  keyIds: string[];
  /** Governance tokens, by `jti`. */
  tokenIds: string[];
  nextUpdate: number;
}

/**
 * The signed list. Its claims also stand beside the signature, where a reader of JWS ignores them,
 * because the official SDK reads them there.
 */
export function revocationList(issuer: string, keyIds: string[], key: SigningKey): JsonObject {
  const now = Date.now();
  const claims = {
    version: 1,
    issuer,
    updated: new Date(now).toISOString(),
    next_update: new Date(now + UPDATE_EVERY_MS).toISOString(),
    revoked_jtis: [],
    revoked_kids: keyIds,
  };
  const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const { alg } = algorithms[key.algorithm];
  const header = encode({ alg, kid: key.id, typ: 'adcp-gov-revocation+jws' });
  const payload = encode(claims);
  const signature = signBytes(key.algorithm, Buffer.from(`${header}.${payload}`), key.privateKey);
  const signatures = [{ protected: header, signature: signature.toString('base64url') }];
  return { payload, signatures, ...claims };
}

/** Reads a list that is plain JSON, or a JWS in either form. Anything else is no list. */
export function readRevocations(text: string): Revocations | undefined {
  const decode = (payload: string): unknown =>
    JSON.parse(Buffer.from(payload, 'base64url').toString());
  try {
    const compact = /^[\w-]+\.([\w-]+)\.[\w-]+\s*$/.exec(text)?.[1];
    let claims: unknown = compact ? decode(compact) : JSON.parse(text);
    if (isRecord(claims) && typeof claims['payload'] === 'string')
      claims = decode(claims['payload']);
    const { revoked_kids, revoked_jtis, next_update } = claims as Record<string, unknown>;
    if (!Array.isArray(revoked_kids) && !Array.isArray(revoked_jtis)) return undefined;
    const idsIn = (list: unknown) => (Array.isArray(list) ? list.map(String) : []);
    const nextUpdate = Date.parse(String(next_update));
    return { keyIds: idsIn(revoked_kids), tokenIds: idsIn(revoked_jtis), nextUpdate };
  } catch {
    return undefined;
  }
}
