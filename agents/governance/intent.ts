import { hash } from 'node:crypto';
import { type AdcpContext, canonicalJson, type Database } from 'adcp-codegen/runtime/internal';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { Intent } from '../model/governance.js';
import { type Issuer, issuerOf } from './issuer.js';
import { keepIntent, type Subject } from './records.js';
import { checkCeiling, type Claims, type Money, refuseToken, verifyToken } from './token.js';

type Call = Pick<
  AdcpContext,
  'caller' | 'sent' | 'tool' | 'release' | 'downstreamKey' | 'publicUrl'
>;

export interface Commitment {
  subject: Subject;
  /** What it adds to the buyer's obligation, where that is known beforehand. */
  money?: Money;
  /** The plan that the buy is already under. */
  planId?: string;
}

const MAX_TEXT_LENGTH = 4096;
const ENDPOINTS = ['', '/', '/mcp', '/mcp/', '/a2a', '/a2a/'];

export function intentOf({ caller, sent, tool, release, downstreamKey, publicUrl }: Call): Intent {
  const [token, planId] = [textOf(sent, 'governance_context'), textOf(sent, 'plan_id')];
  const addresses = { publicUrl, callerUrl: caller.agentUrl };
  return { token, planId, tool, request: sent, release, requestKey: downstreamKey, ...addresses };
}

/** Every tool takes these fields, though not every request's schema lists them. */
function textOf(request: Intent['request'], field: string): string | undefined {
  const text = request[field];
  if (text === undefined || (typeof text === 'string' && text.length <= MAX_TEXT_LENGTH))
    return text;
  refuse('INVALID_REQUEST', `It must be text of at most ${MAX_TEXT_LENGTH} characters.`, field);
}

/** AdCP 3.2's tokens name their task. Earlier ones name only their plan, as `sub`. */
export function isBoundToTask(claims: Claims): boolean {
  return claims.authorized_task !== undefined;
}

/** Throws unless the request has a new token of the issuer's for just this commitment. Keeps it. */
export async function acceptIntent(
  db: Database,
  intent: Intent,
  issuer: Issuer,
  commitment: Commitment,
): Promise<Claims> {
  const { token, tool, publicUrl } = intent;
  if (!token) {
    const message = 'This account is governed. Send a new token from check_governance.';
    refuse('PERMISSION_DENIED', message, 'governance_context');
  }
  const claims = await verifyToken(token, issuer);
  const isForUs = ENDPOINTS.some((path) => claims.aud === publicUrl + path);
  if (!isForUs)
    refuseToken('token_not_applicable', `aud must be ${publicUrl} or an endpoint there.`);
  if (claims.phase !== 'intent') refuseToken('token_not_applicable', 'phase');
  if ((claims.media_buy_id ?? null) !== null) refuseToken('token_not_applicable', 'media_buy_id');
  if (isBoundToTask(claims)) checkBindings(claims, intent);
  else checkPlan(claims, intent, commitment);
  if (commitment.money) checkCeiling(claims, commitment.money, isBoundToTask(claims));

  const isNew = await keepIntent(db, commitment.subject, intent.requestKey, {
    tool,
    token,
    claims,
  });
  if (!isNew) refuseToken('token_replayed', 'jti');
  return claims;
}

function checkBindings(claims: Claims, { tool, request, callerUrl }: Intent): void {
  const { governance_context: _token, context: _echoed, ...payload } = request;
  if (claims.authorized_task !== tool) refuseToken('token_not_applicable', 'authorized_task');
  if (claims.authorized_payload_hash !== hash('sha256', canonicalJson(payload), 'base64url')) {
    refuseToken('token_not_applicable', 'authorized_payload_hash');
  }
  // A key alone names no address, and the spec forbids taking the token's word for who is calling.
  if (callerUrl && claims.caller !== callerUrl) refuseToken('token_not_applicable', 'caller');
}

function checkPlan({ sub }: Claims, intent: Intent, commitment: Commitment): void {
  if (!['3.0', '3.1'].includes(intent.release)) {
    refuseToken('token_invalid', 'From AdCP 3.2, a token must name its task and its payload.');
  }
  const plans = [intent.planId, commitment.planId];
  if (plans.some((plan) => plan !== undefined && plan !== sub)) {
    refuseToken('token_not_applicable', 'sub is another plan.');
  }
}

/** All the governance of a commitment for which AdCP has no check by the seller, such as a signal's. */
export async function checkIntent(
  context: Call & Pick<AdcpContext, 'db' | 'outbound' | 'signal'>,
  account: Account,
  subjectId: string,
  money: Money | undefined,
): Promise<void> {
  const [agent] = account.governanceAgents ?? [];
  if (!agent) return;
  const subject = { callerId: account.callerId, id: subjectId };
  const issuer = issuerOf(agent.url, account, context);
  await acceptIntent(context.db, intentOf(context), issuer, { subject, money });
}
