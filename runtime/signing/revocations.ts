import type { GeneralJWSInput } from 'jose';
import { type JsonObject, parseObject, recordsOf } from '../json.js';
import type { SigningKey } from './keys.js';
import { type Document, type Get, isAbsent } from './published.js';
import { algorithms } from './rfc9421.js';

/** AdCP has one list for keys of every purpose, under this name. */
export const REVOCATIONS_PATH = '/.well-known/governance-revocations.json';
const JWS_TYPE = 'adcp-gov-revocation+jws';
const UPDATE_EVERY_MS = 300_000;
const MAX_SIGNATURES = 8;
const SIGNS_OF_A_LIST = ['payload', 'revoked_kids', 'revoked_jtis'];

/** The keys of each agent that may sign a list. Those after the one that did are not asked for. */
type KeySets = Iterable<Promise<Document[]>> | AsyncIterable<Document[]>;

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
export async function revocationList(issuer: string, keyIds: string[], key: SigningKey) {
  const { GeneralSign } = await import('jose');
  const now = Date.now();
  const claims = {
    version: 1,
    issuer,
    updated: new Date(now).toISOString(),
    next_update: new Date(now + UPDATE_EVERY_MS).toISOString(),
    revoked_jtis: [],
    revoked_kids: keyIds,
  };
  const jws: object = await new GeneralSign(Buffer.from(JSON.stringify(claims)))
    .addSignature(key.privateKey)
    .setProtectedHeader({ alg: algorithms[key.algorithm].alg, kid: key.id, typ: JWS_TYPE })
    .sign();
  return { ...jws, ...claims } satisfies JsonObject;
}

/** The address gave some other document, as sites do that answer every path with their home page. */
export class NotAList extends Error {}

/**
 * The list at this address's origin, or `undefined` if none is published there. Throws for one that
 * cannot be fetched, or that none of these keys has signed.
 */
export async function fetchRevocations(
  get: Get,
  address: string,
  keySets: KeySets,
): Promise<Revocations | undefined> {
  const url = new URL(REVOCATIONS_PATH, address);
  const response = await get(url.href);
  if (isAbsent(response)) return undefined;
  if (!response.ok) throw new Error(`${url.href} gave ${response.status}.`);
  const jws = inGeneralForm(await response.text());
  if (!jws) throw new NotAList(`${url.href} is no revocation list.`);
  const claims = await signedClaims(jws, keySets);
  if (!claims) throw new Error(`${url.href} is not signed with one of its publisher's keys.`);
  const { issuer, next_update, revoked_kids: keyIds = [], revoked_jtis: tokenIds = [] } = claims;
  const nextUpdate = Date.parse(String(next_update));
  const isWhole = Array.isArray(keyIds) && Array.isArray(tokenIds) && !Number.isNaN(nextUpdate);
  if (!isWhole || URL.parse(String(issuer))?.origin !== url.origin) {
    throw new Error(`${url.href} is malformed, or names another issuer.`);
  }
  return { keyIds: keyIds.map(String), tokenIds: tokenIds.map(String), nextUpdate };
}

/** A list may be in any of the three forms of a JWS. jose checks the members' types. */
function inGeneralForm(text: string): GeneralJWSInput | undefined {
  const [compact, header, payload, signature] =
    /^([\w-]+)\.([\w-]+)\.([\w-]*)\s*$/.exec(text) ?? [];
  const jws = compact ? { protected: header, payload, signature } : parseObject(text);
  if (!jws || !SIGNS_OF_A_LIST.some((name) => name in jws)) return undefined;
  const signatures = recordsOf(jws['signatures'] ?? [jws]).slice(0, MAX_SIGNATURES);
  return { payload: jws['payload'], signatures } as unknown as GeneralJWSInput;
}

async function signedClaims(jws: GeneralJWSInput, keySets: KeySets): Promise<Document | undefined> {
  const { createLocalJWKSet, generalVerify } = await import('jose');
  const options = { algorithms: Object.values(algorithms).map(({ alg }) => alg) };
  for await (const keys of keySets) {
    const signed = await generalVerify(jws, createLocalJWKSet({ keys }), options).catch(() => {});
    if (signed?.protectedHeader?.typ !== JWS_TYPE) continue;
    return parseObject(Buffer.from(signed.payload).toString());
  }
  return undefined;
}
