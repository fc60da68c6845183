import type { JsonWebKey } from 'node:crypto';
import { isRecord, type JsonObject, parseObject } from '../json.js';
import { type SigningKey, verifyingKey } from './keys.js';
import { algorithmBy, algorithms, isSignedBy, signBytes } from './rfc9421.js';

/** AdCP has one list for keys of every purpose, under this name. */
export const REVOCATIONS_PATH = '/.well-known/governance-revocations.json';
const JWS_TYPE = 'adcp-gov-revocation+jws';
const UPDATE_EVERY_MS = 300_000;

export interface Revocations {
  keyIds: string[];
  /** Governance tokens, by `jti`. */
  tokenIds: string[];
  nextUpdate: number;
  /** Whether it names the origin that it came from, and one of the publisher's keys signed it. */
  isAuthentic: boolean;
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
  const header = encode({ alg, kid: key.id, typ: JWS_TYPE });
  const payload = encode(claims);
  const signature = signBytes(key.algorithm, Buffer.from(`${header}.${payload}`), key.privateKey);
  const signatures = [{ protected: header, signature: signature.toString('base64url') }];
  return { payload, signatures, ...claims };
}

const decode = (part: string) => parseObject(Buffer.from(part, 'base64url').toString());

/** Reads a list that is plain JSON, or a JWS in any form. Anything else is no list. */
export function readRevocations(
  text: string,
  from: URL,
  keys: readonly JsonWebKey[],
): Revocations | undefined {
  const [, header, body, signature] = /^([\w-]+)\.([\w-]+)\.([\w-]+)\s*$/.exec(text) ?? [];
  const jws = parseObject(text) ?? { protected: header, payload: body, signature };
  const { payload, signatures = jws } = jws;
  const claims = (typeof payload === 'string' ? decode(payload) : jws) ?? {};
  const { issuer, revoked_kids, revoked_jtis, next_update } = claims;
  if (!Array.isArray(revoked_kids) && !Array.isArray(revoked_jtis)) return undefined;
  const idsIn = (list: unknown) => (Array.isArray(list) ? list.map(String) : []);
  const [first] = [signatures].flat().filter(isRecord);
  return {
    keyIds: idsIn(revoked_kids),
    tokenIds: idsIn(revoked_jtis),
    nextUpdate: Date.parse(String(next_update)),
    isAuthentic:
      typeof issuer === 'string' &&
      URL.parse(issuer)?.origin === from.origin &&
      isSigned({ ...first, payload }, keys),
  };
}

function isSigned(jws: Record<string, unknown>, keys: readonly JsonWebKey[]): boolean {
  const { protected: header, payload, signature } = jws;
  if (typeof header !== 'string' || typeof payload !== 'string') return false;
  const { alg, kid, typ, crit } = decode(header) ?? {};
  const algorithm = algorithmBy('alg', alg);
  const jwk = keys.find((each) => each['kid'] === kid);
  const key = algorithm && jwk && verifyingKey(jwk, algorithm, [jwk['adcp_use']]);
  if (!key || typ !== JWS_TYPE || crit !== undefined || typeof signature !== 'string') return false;
  return isSignedBy(
    algorithm,
    Buffer.from(`${header}.${payload}`),
    Buffer.from(signature, 'base64url'),
    key,
  );
}
