import type { AdcpSpec, Guarded, Recovery, ToolDefinition } from '../../definition.js';
import { clip, fitDetails, fitMessage, jsonBytes, prose } from '../../dispatch/error-text.js';
import type { ToolError } from '../../dispatch/error.js';
import type { Outcome } from '../../dispatch/types.js';
import { type Pruned, pruneUndeclared, type UndeclaredField } from '../../fields/index.js';
import { fieldPath } from '../../issue-text.js';
import { isRecord } from '../../json.js';
import type { Issue } from '../../validation/issue.js';
import { listed } from '../../validation/messages.js';
import { findCredential } from './credentials.js';
import { lowerErrors } from './lowering.js';
import type { Release } from './versions.js';

export type Reply = Record<string, unknown>;

export interface Protocol {
  spec: AdcpSpec;
  release: Release;
}

export interface WireError {
  code: string;
  message: string;
  recovery: Recovery;
  field?: string;
  suggestion?: string;
  retry_after?: number;
  issues?: Issue[];
  details?: object;
}

/**
 * Buyers discard an error over 4,096 bytes. The reply holds it twice, so both copies together
 * stay under that, with room left for the envelope and a short `context`.
 */
const MAX_ERROR_BYTES = 1850;
/** The second copy of an error that lists a request's faults leaves them out if they are many. */
const MAX_BOTH_BYTES = 3900;
const MAX_PART_BYTES = 200;
const MAX_CODE_LENGTH = 64;

/** A reply with no fields but these is the error arm of its schema, not a success with warnings. */
const ERROR_ARM_FIELDS = new Set(
  'errors adcp_error ext message status context adcp_version'.split(' '),
);
const UNFINISHED = new Set(['failed', 'rejected', 'canceled', 'input-required', 'auth-required']);

/** For releases whose manifest does not list the codes that the runtime itself raises. */
const OWN_RECOVERY: Record<string, Recovery> = {
  INVALID_REQUEST: 'correctable',
  VERSION_UNSUPPORTED: 'correctable',
  IDEMPOTENCY_CONFLICT: 'correctable',
  IDEMPOTENCY_EXPIRED: 'correctable',
  IDEMPOTENCY_IN_FLIGHT: 'transient',
  RATE_LIMITED: 'transient',
  SERVICE_UNAVAILABLE: 'transient',
};

/** A bare `{ ...reply }` that gains keys gets a new hidden class each time, which is slow. */
const NO_FIELDS: Reply = {};

export function isErrorArm(reply: Reply): boolean {
  const { errors } = reply;
  if (!Array.isArray(errors) || errors.length === 0) return false;
  return Object.keys(reply).every((key) => ERROR_ARM_FIELDS.has(key) || reply[key] === undefined);
}

/** Whether a handler's reply reports that nothing was done, so that a retry should run again. */
export function isFailure(tool: ToolDefinition, reply: unknown): boolean {
  if (!isRecord(reply)) return false;
  const hasTaskStatus = tool.adcp?.envelope.includes('status') ?? false;
  return isErrorArm(reply) || (hasTaskStatus && UNFINISHED.has(reply['status'] as string));
}

/** A copy of the reply with those envelope fields that the tool's replies can carry. */
export function withEnvelope(
  tool: Guarded,
  reply: unknown,
  context: unknown,
  release: Release,
): unknown {
  if (!isRecord(reply) || !tool.adcp) return reply;
  const enveloped = { ...NO_FIELDS, ...reply };
  for (const field of tool.adcp.envelope) {
    if (field === 'status') enveloped[field] ??= isErrorArm(reply) ? 'failed' : 'completed';
    else if (field === 'adcp_version') enveloped[field] = release.name;
    else if (field === 'context' && isRecord(context)) enveloped[field] = context;
    else if (field in enveloped) delete enveloped[field];
  }
  return enveloped;
}

/**
 * The enveloped reply without its undeclared fields. The envelope goes out even where the schema
 * only tolerates it, but a handler's own `status` there is a drifted field like any other.
 */
export function pruneEnveloped(
  tool: Guarded,
  reply: unknown,
  context: unknown,
  release: Release,
): Pruned {
  const pruned = pruneUndeclared(tool.response.fields, withEnvelope(tool, reply, context, release));
  if (pruned.undeclared.length === 0 || !isRecord(reply)) return pruned;
  const isAdded = ({ pointer }: UndeclaredField) =>
    tool.adcp?.envelope.some((field) => pointer === `/${field}` && reply[field] === undefined);
  return {
    value: withEnvelope(tool, pruned.value, context, release),
    undeclared: pruned.undeclared.filter((field) => !isAdded(field)),
  };
}

export function errorReply(error: ToolError, context: unknown, { spec, release }: Protocol) {
  const wire = wireError(error, spec);
  const { issues: _issues, details: _details, ...short } = wire;
  return {
    adcp_error: wire,
    errors: [jsonBytes(wire) > MAX_ERROR_BYTES ? short : wire],
    status: 'failed',
    ...(isRecord(context) && { context }),
    adcp_version: release.name,
  };
}

export function errorOutcome(error: ToolError, input: unknown, protocol: Protocol): Outcome {
  const reply = errorReply(error, echoable(input), protocol);
  const value = lowerErrors(reply, protocol.release) as typeof reply;
  const { code, message, details } = value.adcp_error;
  const structured = { value, json: JSON.stringify(value) };
  return {
    ok: false,
    code: reply.adcp_error.code,
    prose: prose(code, message, listsFaults(error) ? undefined : details),
    structured,
  };
}

/** Whether it is the runtime's refusal of a request, whose issues and shapes say it all. */
function listsFaults({ options: { issues = [], details } }: ToolError): boolean {
  return issues.length > 0 && (!details || Object.keys(details).join() === 'expected');
}

/** A message that would repeat the issues, or name only the first, names their fields instead. */
function messageOf({ message, options: { issues = [] } }: ToolError): string {
  if (issues.length < 2 || !message.includes(issues[0]!.message)) return message;
  const fields = new Set(issues.map(({ pointer }) => fieldPath(pointer) || 'the request'));
  return `The request has ${issues.length} faults, which \`issues\` lists: in ${listed([...fields], 'and')}.`;
}

export function recoveryOf(code: string, spec: AdcpSpec): Recovery {
  return spec.errorCodes[code] ?? OWN_RECOVERY[code] ?? 'terminal';
}

/** The context of a request that may not have been validated, unless it holds a credential. */
function echoable(input: unknown): unknown {
  const context = isRecord(input) ? input['context'] : undefined;
  try {
    JSON.stringify(context);
  } catch {
    return undefined;
  }
  return findCredential(context) === undefined ? context : undefined;
}

export function wireError(error: ToolError, spec: AdcpSpec): WireError {
  const { code, options } = error;
  const { field, suggestion, retryAfter, issues, details } = options;
  const wire: WireError = {
    code: code.replaceAll(/[^\w.-]/g, '_').slice(0, MAX_CODE_LENGTH) || 'SERVICE_UNAVAILABLE',
    message: fitMessage(messageOf(error)),
    recovery: options.recovery ?? recoveryOf(code, spec),
  };
  if (field) wire.field = clip(field, MAX_PART_BYTES);
  if (suggestion) wire.suggestion = clip(suggestion, MAX_PART_BYTES);
  if (retryAfter !== undefined) {
    wire.retry_after = Math.min(3600, Math.max(1, Math.ceil(retryAfter) || 1));
  }
  const most = listsFaults(error) ? MAX_BOTH_BYTES - jsonBytes(wire) : MAX_ERROR_BYTES;
  const room = () => most - jsonBytes({ issues: [], details: {}, ...wire });
  const isShared = details && !listsFaults(error);
  if (issues?.length) wire.issues = fitIssues(issues, isShared ? room() / 2 : room());
  if (details && isShared) wire.details = fitDetails(details, room());
  else if (details) wire.details = fitShapes(details, room());
  return wire;
}

/** Half a shape would mislead, so those for which the issues have left no room go whole. */
function fitShapes({ expected }: Record<string, unknown>, maxBytes: number): object | undefined {
  if (!isRecord(expected)) return fitDetails({ expected }, maxBytes);
  const shapes = Object.entries(expected);
  while (shapes.length > 0 && jsonBytes({ expected: shapes }) > maxBytes) shapes.pop();
  return shapes.length > 0 ? { expected: Object.fromEntries(shapes) } : undefined;
}

function fitIssues(issues: readonly Issue[], maxBytes: number): Issue[] {
  const kept: Issue[] = [];
  for (const { pointer, keyword, message } of issues) {
    const issue = { pointer, keyword, message: clip(message, MAX_PART_BYTES) };
    maxBytes -= jsonBytes(issue) + ','.length;
    if (maxBytes < 0) break;
    kept.push(issue);
  }
  return kept;
}
