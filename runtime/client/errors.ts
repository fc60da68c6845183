import type { Recovery } from '../definition.js';
import { fieldPath, summarise } from '../issue-text.js';
import type { Issue } from '../validation/issue.js';
import { clampRetryAfter, findError, knownRecovery, type WireError } from './wire-error.js';

/** A call failed. The members come from AdCP's error object, where the agent sent one. */
export class CallError extends Error {
  readonly code: string | undefined;
  /** Where the agent names none, the one that the spec gives the code. */
  recovery: Recovery | undefined;
  readonly field: string | undefined;
  readonly suggestion: string | undefined;
  /** In seconds, from 1 to 3,600. */
  readonly retryAfter: number | undefined;
  readonly issues: Issue[] | undefined;
  readonly details: Record<string, unknown> | undefined;
  /** The key that the request had. Send it again to learn the outcome without a second effect. */
  idempotencyKey: string | undefined;

  constructor(message: string, wire: Partial<WireError>, options?: ErrorOptions) {
    super(message, options);
    this.code = wire.code;
    this.recovery = knownRecovery(wire.recovery);
    this.field = wire.field;
    this.suggestion = wire.suggestion;
    this.retryAfter = clampRetryAfter(wire.retry_after);
    this.issues = wire.issues;
    this.details = wire.details;
  }
}

/** The code of a tool's error that carries none. */
export const noCode = 'TOOL_ERROR';

/** The tool answered with an error. */
export class ToolCallError extends CallError {
  override name = 'ToolCallError';
  declare readonly code: string;
  /** The whole structured error reply, with its echoed `context`. */
  readonly reply: unknown;

  /** `replies` are the structured parts of the answer, the most trusted first. */
  constructor(prose: string, ...replies: unknown[]) {
    const { error, holder = replies[0] } = findError(replies) ?? {};
    const code = /^([A-Z][A-Z\d_]+): /.exec(prose)?.[1] ?? noCode;
    super(typeof error?.message === 'string' ? error.message : prose, error ?? { code });
    this.reply = holder;
  }
}

/** The request was not sent, since it breaks its schema or has a field that is not in it. */
export class InvalidRequestError extends ToolCallError {
  override name = 'InvalidRequestError';
  override readonly issues: Issue[];

  constructor(tool: string, issues: Issue[]) {
    const field = fieldPath(issues[0]?.pointer ?? '').slice(0, 200) || undefined;
    super(`The request of ${tool} was not sent. ${summarise(issues)}`, {
      adcp_error: { code: 'INVALID_REQUEST', recovery: 'correctable', field },
    });
    this.issues = issues;
  }
}

interface TransportFacts {
  status?: number;
  rpcCode?: number;
  /** The JSON-RPC error's `data`. */
  data?: unknown;
  /** The `Retry-After` header, in seconds. */
  retryAfter?: number;
  /** `transient` if another attempt may get through. */
  recovery?: Recovery;
  cause?: unknown;
}

/** No tool answered: the connection, HTTP or JSON-RPC failed. The tool may still have run. */
export class TransportError extends CallError {
  override name = 'TransportError';
  readonly status: number | undefined;
  readonly rpcCode: number | undefined;

  constructor(message: string, facts: TransportFacts = {}) {
    const wire = findError([facts.data])?.error ?? { recovery: facts.recovery };
    super(message, { retry_after: facts.retryAfter, ...wire }, facts);
    this.status = facts.status;
    this.rpcCode = facts.rpcCode;
  }
}

/** The tool answered with something that its response schema does not allow. */
export class InvalidReplyError extends Error {
  override name = 'InvalidReplyError';
  idempotencyKey: string | undefined;
  readonly issues: Issue[];
  readonly reply: unknown;

  constructor(tool: string, issues: Issue[], reply: unknown) {
    const faults = issues
      .slice(0, 3)
      .map(({ pointer, message }) => `${pointer || '/'}: ${message}`);
    super(`The reply of ${tool} breaks its schema. ${faults.join('; ')}`);
    this.issues = issues;
    this.reply = reply;
  }
}

/** The call became a task, though the tool's response type has no such form to return. */
export class SubmittedError extends Error {
  override name = 'SubmittedError';
  idempotencyKey: string | undefined;
  readonly taskId: string;

  constructor(tool: string, taskId: string) {
    super(`${tool} was accepted as task ${taskId}. The method's resultOf(taskId) waits for it.`);
    this.taskId = taskId;
  }
}

/** The agent cannot go on without an answer or a credential from the buyer. */
export class InputRequiredError extends Error {
  override name = 'InputRequiredError';
  idempotencyKey: string | undefined;
  readonly status: 'input-required' | 'auth-required';
  readonly taskId: string | undefined;
  /** Send it as `context_id` with the answer. */
  readonly contextId: string | undefined;
  readonly reply: Record<string, unknown>;

  constructor(tool: string, reply: Record<string, unknown>) {
    const text = (key: string) => (typeof reply[key] === 'string' ? reply[key] : undefined);
    const status = reply['status'] === 'auth-required' ? 'auth-required' : 'input-required';
    super(`${tool} is ${status}. ${text('message') ?? text('reason') ?? ''}`.trim());
    this.status = status;
    this.taskId = text('task_id');
    this.contextId = text('context_id');
    this.reply = reply;
  }
}
