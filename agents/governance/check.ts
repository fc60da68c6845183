import { AdcpError } from 'adcp-codegen/runtime';
import { createToolClient } from 'adcp-codegen/runtime/client';
import {
  checkGovernance as checkGovernanceTool,
  type CheckGovernanceRequest,
} from '../spec/index.js';

import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';

import type { Clearance } from '../model/rules.js';
import { governanceRequest } from './request.js';

type Agent = NonNullable<Account['governanceAgents']>[number];

/** The spec gives an agent ten seconds, and asks the seller to try again once. */
const ATTEMPTS = { timeoutMs: 10_000, retries: 1, maxRetryMs: 12_000 };
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_TOKEN_LENGTH = 4096;

/** Throws unless the account's governance agent allows the buy. Keeps the token that it gives. */
export async function checkGovernance({ buy, before, account, context }: Clearance): Promise<void> {
  for (const agent of account.governanceAgents ?? []) {
    const reply = await ask(agent, context, governanceRequest(buy, before));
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
    const isForeign = buy.planId !== undefined && (reply.plan_id ?? buy.planId) !== buy.planId;
    if (isForeign || Date.parse(expires_at ?? '') <= Date.now()) {
      refuse('GOVERNANCE_DENIED', 'The approval is for another plan, or has lapsed.', undefined, {
        check_id,
      });
    }
    buy.governanceContext = reply.governance_context ?? buy.governanceContext;
  }
}

/** Every tool takes the token, though not every request's schema lists it. */
export function governanceContextOf(request: object): string | undefined {
  const token = 'governance_context' in request ? request.governance_context : undefined;
  if (token === undefined || (typeof token === 'string' && token.length <= MAX_TOKEN_LENGTH))
    return token;
  refuse(
    'INVALID_REQUEST',
    `It must be text of at most ${MAX_TOKEN_LENGTH} characters.`,
    'governance_context',
  );
}

/** The plan that an update names, or else the subject of its token. The agent judges both. */
export function planIdOf(request: object): string | undefined {
  const claims = Buffer.from(governanceContextOf(request)?.split('.')[1] ?? '', 'base64url');
  const subject = /"sub"\s*:\s*"([^"\\]+)"/.exec(claims.toString())?.[1];
  const named = 'plan_id' in request ? request.plan_id : subject;
  return typeof named === 'string' && named.length <= MAX_TOKEN_LENGTH ? named : undefined;
}

async function ask(
  { url, authentication }: Agent,
  { outbound, signal }: Clearance['context'],
  request: CheckGovernanceRequest,
) {
  const client = createToolClient(
    { checkGovernance: checkGovernanceTool },
    {
      ...ATTEMPTS,
      url,
      protocol: 'mcp',
      token: authentication.credentials,
      // The buyer's own undeclared fields, as within an invoice recipient, go along.
      checkRequests: false,
      fetch: (target, init) => outbound.fetch(target, { ...init, maxBytes: MAX_REPLY_BYTES }),
    },
  );
  try {
    return await client.checkGovernance(request, { signal });
  } catch (cause) {
    // How the call failed is only logged, since it would tell the buyer about the network.
    throw new AdcpError(
      'GOVERNANCE_UNAVAILABLE',
      "The account's governance agent gave no verdict.",
      { cause },
    );
  } finally {
    void client.close().catch(() => {});
  }
}
