import type { AdcpSpec } from '../../definition.js';
import { prose } from '../../dispatch/error-text.js';
import { ToolError } from '../../dispatch/error.js';
import { succeed } from '../../dispatch/success.js';
import type { Outcome } from '../../dispatch/types.js';
import { isRecord } from '../../json.js';
import {
  errorReply,
  isErrorArm,
  type Protocol,
  recoveryOf,
  type Reply,
  type WireError,
} from './envelope.js';

/**
 * A handler may fail by returning `errors` and nothing else. AdCP wants a failure on two layers, so
 * the first error also becomes the envelope's `adcp_error`, and the transport's own flag is set.
 */
export function withBothErrorLayers(outcome: Outcome, protocol: Protocol): Outcome {
  if (!outcome.ok || !isRecord(outcome.value) || !isErrorArm(outcome.value)) return outcome;
  const reply = outcome.value;
  // With any other status, the handler has said that these are warnings or questions.
  if (!failedStatuses.has(reply['status'])) return outcome;
  const first: unknown = reply['adcp_error'] ?? (reply['errors'] as unknown[])[0];
  if (!isRecord(first) || typeof first['code'] !== 'string') return outcome;

  const { code, message, recovery, field, suggestion, retry_after, issues, details } =
    first as unknown as WireError;
  const options = { recovery, field, suggestion, retryAfter: retry_after, issues, details };
  const error = new ToolError(code, String(message), options as ToolError['options']);
  const { adcp_error } = errorReply(error, undefined, protocol);
  return {
    ok: false,
    code: adcp_error.code,
    prose: prose(adcp_error.code, adcp_error.message, adcp_error.details),
    structured: structured({ ...reply, adcp_error }),
  };
}

/** Gives each entry of a handler's `errors` its `recovery`, where the tool's replies can have one. */
export function withRecovery(
  outcome: Outcome,
  spec: AdcpSpec,
  isValid: (reply: Reply) => boolean,
): Outcome {
  if (!outcome.ok || !isRecord(outcome.value)) return outcome;
  const { errors } = outcome.value;
  const lacksIt = (error: unknown): error is Reply =>
    isRecord(error) && typeof error['code'] === 'string' && error['recovery'] === undefined;
  if (!Array.isArray(errors) || !errors.some(lacksIt)) return outcome;
  const filled = errors.map((error: unknown) =>
    lacksIt(error) ? { ...error, recovery: recoveryOf(String(error['code']), spec) } : error,
  );
  const reply = { ...outcome.value, errors: filled };
  return isValid(reply) ? succeed(reply) : outcome;
}

const failedStatuses = new Set<unknown>([undefined, 'failed', 'rejected']);

/** Adds a note to the envelope's `message`, where the tool's replies can have one. */
export function withMessage(
  outcome: Outcome,
  note: string,
  isValid: (reply: Reply) => boolean,
): Outcome {
  const reply = outcome.ok ? outcome.value : outcome.structured?.value;
  if (!isRecord(reply)) return outcome;
  const { message } = reply;
  const noted = { ...reply, message: typeof message === 'string' ? `${message} ${note}` : note };
  if (!outcome.ok) return { ...outcome, structured: structured(noted) };
  return isValid(noted) ? succeed(noted) : outcome;
}

function structured(value: Reply) {
  return { value, json: JSON.stringify(value) };
}
