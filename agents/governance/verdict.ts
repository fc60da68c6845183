import { AdcpError, type AdcpErrorCode, isRecord } from 'adcp-codegen/runtime/internal';
import { createToolClient, ToolCallError } from 'adcp-codegen/runtime/client';
import type { Account } from '../model/account.js';
import type { Clearance } from '../model/governance.js';
import { checkGovernance, type CheckGovernanceRequest, spec } from '../spec/index.js';

export type Agent = NonNullable<Account['governanceAgents']>[number];

/** An agent's answer, whichever release it speaks. */
export interface Verdict {
  verdict: string;
  check_id: string;
  explanation: string;
  /** Only AdCP 3.2's agents send it, and their approval must bring a signed token. */
  check_type?: string;
  plan_id?: string;
  expires_at?: string;
  governance_context?: string;
  findings?: unknown;
  conditions?: unknown;
}

/** The spec gives an agent ten seconds, and asks the seller to try again once. */
const ATTEMPTS = { timeoutMs: 10_000, retries: 1, maxRetryMs: 12_000 };
const MAX_REPLY_BYTES = 256 * 1024;
const VERDICTS: unknown[] = ['approved', 'denied', 'conditions'];
/** These are about the seller's own call, and the buyer would take them to be about its request. */
const ABOUT_OUR_CALL = /^(AUTH_|VERSION_|INVALID_REQUEST|VALIDATION_|UNSUPPORTED_|CONFIGURATION_)/;

export async function askAgent(
  { url, authentication }: Agent,
  { outbound, signal }: Clearance['context'],
  request: CheckGovernanceRequest,
): Promise<Verdict> {
  // The agent may speak another release than this seller, so `readVerdict` judges its reply.
  const response = { ...checkGovernance.response, is: isRecord };
  const client = createToolClient(
    { check: { ...checkGovernance, response } },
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
    return readVerdict(await client.check(request, { signal }));
  } catch (cause) {
    throw errorFor(cause);
  } finally {
    void client.close().catch(() => {});
  }
}

function readVerdict(reply: Record<string, unknown>): Verdict {
  const text = (key: string) => (typeof reply[key] === 'string' ? reply[key] : undefined);
  // AdCP 3.0 calls the verdict `status`.
  const verdict = text('verdict') ?? text('status');
  const [check_id, explanation] = [text('check_id'), text('explanation')];
  if (!verdict || !VERDICTS.includes(verdict) || !check_id || explanation === undefined) {
    throw new Error('The reply lacks a verdict, a check_id or an explanation.');
  }
  return {
    verdict,
    check_id,
    explanation,
    check_type: text('check_type'),
    plan_id: text('plan_id'),
    expires_at: text('expires_at'),
    governance_context: text('governance_context'),
    findings: reply.findings,
    conditions: reply.conditions,
  };
}

function errorFor(cause: unknown): AdcpError {
  if (cause instanceof ToolCallError && isForBuyer(cause.code)) {
    return new AdcpError(cause.code, `The governance agent says: ${cause.message.slice(0, 1000)}`);
  }
  // How the call failed is only logged, since it would tell the buyer about the network.
  const message = "The account's governance agent gave no verdict.";
  return new AdcpError('GOVERNANCE_UNAVAILABLE', message, { cause });
}

function isForBuyer(code: string): code is AdcpErrorCode {
  const recovery = Object.hasOwn(spec.errorCodes, code) ? spec.errorCodes[code] : 'transient';
  return recovery !== 'transient' && !ABOUT_OUR_CALL.test(code);
}
