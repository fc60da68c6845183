import { AdcpError } from 'adcp-codegen/runtime';
import { isFinal, refuse } from '../base/errors.js';
import type { Clearance } from '../model/governance.js';
import { acceptIntent, isBoundToTask } from './intent.js';
import { type Issuer, issuerOf, requireRevocations } from './issuer.js';
import { type GovernanceRecord, governanceRecords, keepVerdict } from './records.js';
import { governanceRequest, riseOf } from './request.js';
import { checkCeiling, type Claims, refuseToken, verifyToken } from './token.js';
import { askAgent, type Verdict } from './verdict.js';

export { intentOf } from './intent.js';

/**
 * Throws unless the buyer's token and then the agent itself allow the buy. It sets the buy's plan
 * and its newest token. AdCP gives an account one agent.
 */
export async function checkGovernance(clearance: Clearance): Promise<void> {
  const { buy, account, intent, context } = clearance;
  const [agent] = account.governanceAgents ?? [];
  if (!agent) return;
  const issuer = issuerOf(agent.url, account, context);
  const subject = { callerId: buy.callerId, id: buy.id };
  let claims: Claims;
  if (intent) {
    const commitment = { subject, money: riseOf(clearance), planId: buy.planId };
    claims = await acceptIntent(context.db, intent, issuer, commitment);
    buy.governanceContext = intent.token;
    buy.planId ??= isBoundToTask(claims) ? intent.planId : claims.sub;
  } else {
    claims = await storedIntent(clearance);
  }

  const request = governanceRequest(clearance, buy.governanceContext!, claims);
  // Before the agent is asked, since its approval counts against the plan and could not be used.
  if (request.execution_commitment) await requireRevocations(issuer);
  const verdict = await askAgent(agent, context, request);
  await keepVerdict(context.db, subject, { agentUrl: agent.url, phase: request.phase!, verdict });
  checkApproval(verdict, buy.planId);
  if (verdict.check_type) await checkExecutionToken(verdict, claims, issuer, clearance);
  buy.governanceContext = verdict.governance_context ?? buy.governanceContext;
}

/** The claims of the intent that a waiting order was taken with. */
async function storedIntent({ buy, context }: Clearance): Promise<Claims> {
  const records = await governanceRecords(context.db, buy.callerId, buy.id);
  const last = records.findLastIndex((record) => tokenOf(record) === buy.governanceContext);
  const found = records.slice(0, last + 1).findLast((record) => record.kind === 'intent');
  if (found && buy.governanceContext) return found.claims;
  refuse('PERMISSION_DENIED', 'The account is governed, and the order has no checked token.');
}

function tokenOf(record: GovernanceRecord): string | undefined {
  return record.kind === 'intent' ? record.token : record.verdict.governance_context;
}

function checkApproval(reply: Verdict, planId: string | undefined): void {
  const { verdict, explanation, check_id, findings, conditions, expires_at } = reply;
  if (verdict !== 'approved') {
    // Meeting conditions would change the order, and that is the buyer's to do.
    refuse('GOVERNANCE_DENIED', explanation, undefined, {
      verdict,
      check_id,
      findings,
      conditions,
    });
  }
  const isForeign = planId !== undefined && (reply.plan_id ?? planId) !== planId;
  if (isForeign || Date.parse(expires_at ?? '') <= Date.now()) {
    const message = 'The approval is for another plan, or has lapsed.';
    refuse('GOVERNANCE_DENIED', message, undefined, { check_id });
  }
}

/** From AdCP 3.2 the intent only lets the seller ask. The token in the answer lets it commit. */
async function checkExecutionToken(
  { governance_context: token = '', check_id }: Verdict,
  intent: Claims,
  issuer: Issuer,
  clearance: Clearance,
): Promise<void> {
  const { buy, before, context } = clearance;
  try {
    const claims = await verifyToken(token, issuer);
    const { aud, caller, sub, phase, media_buy_id: buyId = before ? undefined : buy.id } = claims;
    const isForStep = phase === (before ? 'modification' : 'purchase') && buyId === buy.id;
    if (aud !== intent.aud || caller !== aud || sub !== intent.sub || !isForStep) {
      refuseToken('token_not_applicable', 'aud, caller, sub, phase or media_buy_id');
    }
    checkCeiling(claims, riseOf(clearance), true);
    const records = await governanceRecords(context.db, buy.callerId, buy.id);
    // The verdict that brought it is among them.
    const uses = records.filter((record) => tokenOf(record) === token);
    if (uses.length > 1) refuseToken('token_replayed', 'jti');
  } catch (cause) {
    if (!isFinal(cause)) throw cause;
    const message = "The governance agent's approval has no valid token for this commitment.";
    throw new AdcpError('GOVERNANCE_DENIED', message, { details: { check_id }, cause });
  }
}
