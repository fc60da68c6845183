import type { Recovery } from '../definition.js';
import { isRecord } from '../json.js';
import type { Issue } from '../validation/issue.js';

interface WireError {
  code?: string;
  message?: string;
  recovery?: Recovery;
  field?: string;
  suggestion?: string;
  retry_after?: number;
  issues?: Issue[];
  details?: Record<string, unknown>;
}

function adcpErrorIn(holder: unknown): WireError {
  return isRecord(holder) && isRecord(holder['adcp_error']) ? holder['adcp_error'] : {};
}

/** The tool answered with an error. All but `code` and `message` come from AdCP's `adcp_error`. */
export class ToolCallError extends Error {
  override name = 'ToolCallError';
  readonly code: string;
  readonly recovery: Recovery | undefined;
  readonly field: string | undefined;
  readonly suggestion: string | undefined;
  /** In seconds. */
  readonly retryAfter: number | undefined;
  readonly issues: Issue[] | undefined;
  readonly details: Record<string, unknown> | undefined;
  /** The whole structured error reply, with its echoed `context`. */
  readonly reply: unknown;

  constructor(prose: string, reply: unknown) {
    const error = adcpErrorIn(reply);
    super(error.message ?? prose);
    this.code = error.code ?? /^([A-Z][A-Z\d_]+): /.exec(prose)?.[1] ?? 'TOOL_ERROR';
    this.recovery = error.recovery;
    this.field = error.field;
    this.suggestion = error.suggestion;
    this.retryAfter = error.retry_after;
    this.issues = error.issues;
    this.details = error.details;
    this.reply = reply;
  }
}

/** No tool answered: the connection, HTTP or JSON-RPC failed. The tool may still have run. */
export class TransportError extends Error {
  override name = 'TransportError';
  readonly status: number | undefined;
  readonly rpcCode: number | undefined;
  /** AdCP's code for a refusal, such as `AUTH_MISSING`. */
  readonly code: string | undefined;

  constructor(
    message: string,
    options: { status?: number; rpcCode?: number; data?: unknown; cause?: unknown } = {},
  ) {
    super(message, options);
    this.status = options.status;
    this.rpcCode = options.rpcCode;
    this.code = adcpErrorIn(options.data).code;
  }
}

/** The tool answered with something that its response schema does not allow. */
export class InvalidReplyError extends Error {
  override name = 'InvalidReplyError';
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

/** The call became a task, though the tool's response type has no `submitted` form to return. */
export class SubmittedError extends Error {
  override name = 'SubmittedError';
  readonly taskId: string;

  constructor(tool: string, taskId: string) {
    super(`${tool} was accepted as task ${taskId}. Poll get_task_status for its result.`);
    this.taskId = taskId;
  }
}
