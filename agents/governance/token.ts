// The seller's checklist in AdCP's "Signed Governance Context", less what depends on the request.
import { AdcpError, isRecord } from 'adcp-codegen/runtime/internal';
import type { JWTPayload, ProtectedHeaderParameters } from 'jose';
import { type Issuer, requireRevocations } from './issuer.js';

export interface Money {
  amount: number;
  currency: string;
}

export interface Claims extends Record<(typeof TEXTS)[number], string> {
  iat: number;
  exp: number;
  nbf?: number;
  media_buy_id?: unknown;
  /** These three are AdCP 3.2's. */
  authorized_task?: unknown;
  authorized_payload_hash?: unknown;
  authorized_commitment?: Money;
}

const TEXTS = ['iss', 'sub', 'aud', 'jti', 'phase', 'caller', 'check_id', 'plan_hash'] as const;
const BINDINGS = ['authorized_commitment', 'authorized_task', 'authorized_payload_hash'];
const SKEW_SECONDS = 60;
const BRIEF_LIFE_SECONDS = 15 * 60;
const MAX_LIFE_SECONDS = 30 * 86_400;

/** The spec's names for what can be wrong. It forbids telling the buyer which claim it was. */
const FAULTS = {
  token_invalid: 'is not a valid signed token',
  issuer_not_authorized: "is not from the account's governance agent",
  key_unknown: 'is signed with a key that the agent does not publish for this',
  token_expired: 'has expired',
  token_not_yet_valid: 'is not valid yet',
  token_revoked: 'was revoked',
  token_replayed: 'was already used',
  token_not_applicable: 'was not issued for this request to this seller',
};

/** `detail` goes only to the log. */
export function refuseToken(fault: keyof typeof FAULTS, detail: string): never {
  const message = `The governance token ${FAULTS[fault]}. Get a new one from check_governance.`;
  throw new AdcpError('PERMISSION_DENIED', message, {
    field: 'governance_context',
    details: { reason: `governance_${fault}` },
    cause: new Error(detail),
  });
}

/** The claims of a token that the issuer signed, that is in date, and that is not revoked. */
export async function verifyToken(token: string, issuer: Issuer): Promise<Claims> {
  const jose = await import('jose');
  let header: ProtectedHeaderParameters;
  let payload: JWTPayload;
  try {
    [header, payload] = [jose.decodeProtectedHeader(token), jose.decodeJwt(token)];
  } catch {
    refuseToken('token_invalid', 'It is no compact JWS.');
  }
  checkHeader(header, payload);
  const claims = readClaims(payload);
  if (!issuer.names.includes(claims.iss)) refuseToken('issuer_not_authorized', 'iss');

  const { keys, revocations } = await issuer.published();
  const key = keys.find((each) => each.kid === header.kid && signsTokens(each));
  if (!key) refuseToken('key_unknown', 'kid');
  const crit = Object.fromEntries(BINDINGS.map((name) => [name, true]));
  await jose
    .compactVerify(token, key, { algorithms: ['EdDSA', 'ES256'], crit })
    .catch((error: Error) => refuseToken('token_invalid', error.message));
  checkTimes(claims);
  const isBriefIntent = claims.phase === 'intent' && claims.exp - claims.iat <= BRIEF_LIFE_SECONDS;
  if (!isBriefIntent) await requireRevocations(issuer);
  if (revocations?.keyIds.includes(header.kid!)) refuseToken('token_revoked', 'kid');
  if (revocations?.tokenIds.includes(claims.jti)) refuseToken('token_revoked', 'jti');
  return claims;
}

function checkHeader(header: ProtectedHeaderParameters, payload: JWTPayload): void {
  const { alg, typ, kid, crit = [] } = header;
  if (alg !== 'EdDSA' && alg !== 'ES256') refuseToken('token_invalid', 'alg');
  if (typ !== 'adcp-gov+jws') refuseToken('token_invalid', 'typ');
  if (typeof kid !== 'string') refuseToken('token_invalid', 'kid');
  if (!Array.isArray(crit) || !crit.every((name) => BINDINGS.includes(name))) {
    refuseToken('token_invalid', 'crit');
  }
  for (const name of BINDINGS) {
    const signs = new Set([name in payload, crit.includes(name), header[name] === true]);
    if (signs.size > 1) refuseToken('token_invalid', `${name} and its marker must come together.`);
  }
  if ('authorized_task' in payload !== 'authorized_payload_hash' in payload) {
    refuseToken('token_invalid', 'The task and the hash must come together.');
  }
}

function readClaims(payload: JWTPayload): Claims {
  const { iat, exp, nbf = 0, authorized_commitment: ceiling } = payload;
  const missing = TEXTS.find((name) => typeof payload[name] !== 'string' || !payload[name]);
  if (missing) refuseToken('token_invalid', missing);
  if (![iat, exp, nbf].every(Number.isFinite)) refuseToken('token_invalid', 'iat, exp or nbf');
  if (ceiling !== undefined && !isMoney(ceiling)) refuseToken('token_invalid', 'commitment');
  return payload as unknown as Claims;
}

function isMoney(value: unknown): value is Money {
  if (!isRecord(value)) return false;
  const { amount, currency } = value;
  return typeof amount === 'number' && amount >= 0 && typeof currency === 'string';
}

/** A key that signs requests or webhooks must not also approve spend. */
function signsTokens(key: Record<string, unknown>): boolean {
  const { use, key_ops: operations, adcp_use: purpose = 'governance-signing' } = key;
  const verifies = Array.isArray(operations) && operations.includes('verify');
  return use === 'sig' && verifies && purpose === 'governance-signing';
}

function checkTimes({ iat, exp, nbf = iat }: Claims): void {
  const now = Date.now() / 1000;
  if (exp < now - SKEW_SECONDS) refuseToken('token_expired', 'exp');
  if (Math.max(iat, nbf) > now + SKEW_SECONDS) refuseToken('token_not_yet_valid', 'iat or nbf');
  if (exp <= iat || exp - iat > MAX_LIFE_SECONDS + SKEW_SECONDS) {
    refuseToken('token_invalid', 'It must live for at most 30 days.');
  }
}

/** AdCP 3.2's tokens must state a ceiling for any spend. One of 3.1's is held to it if it does. */
export function checkCeiling(claims: Claims, { amount, currency }: Money, isDemanded: boolean) {
  const { authorized_commitment: ceiling } = claims;
  const isWithin = ceiling
    ? ceiling.currency === currency && ceiling.amount >= amount
    : !isDemanded || amount === 0;
  if (!isWithin) refuseToken('token_not_applicable', 'authorized_commitment');
}
