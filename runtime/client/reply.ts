import { isRecord } from '../json.js';
import { earlierFaults, earlierRelease, withCallStatus } from './earlier-reply.js';
import { InputRequiredError, InvalidReplyError, SubmittedError, ToolCallError } from './errors.js';
import { findError } from './wire-error.js';
import type { ClientSpec, ClientTool } from './types.js';

/** Whether an AdCP reply says that the work goes on as a task, to be polled by its `task_id`. */
export function isSubmitted<Reply>(
  reply: Reply,
): reply is Reply & { status: 'submitted'; task_id: string } {
  return isRecord(reply) && reply['status'] === 'submitted' && typeof reply['task_id'] === 'string';
}

/** The id of the task that a reply is waiting for, if it is. */
export function pendingTask(reply: unknown): string | undefined {
  if (!isRecord(reply) || typeof reply['task_id'] !== 'string') return undefined;
  return reply['status'] === 'submitted' || reply['status'] === 'working'
    ? reply['task_id']
    : undefined;
}

export function needsInput(reply: Record<string, unknown>): boolean {
  return reply['status'] === 'input-required' || reply['status'] === 'auth-required';
}

/** Throws for an AdCP error that the agent did not flag as one in its transport. */
export function throwIfFailure(tool: ClientTool, reply: unknown): void {
  if (!tool.adcp || !isRecord(reply)) return;
  const { adcp_error: error, errors, status = 'failed' } = reply;
  if ((!error && !errors) || status !== 'failed' || !findError([reply])) return;
  // Beside a result, `errors` holds warnings.
  const isWarning = !error && reply['status'] === undefined && hasResult(reply);
  if (!isWarning) throw new ToolCallError('The tool failed.', reply);
}

const envelope = new Set(['errors', 'ext', 'message', 'context', 'context_id', 'adcp_version']);
const hasResult = (reply: object) => Object.keys(reply).some((key) => !envelope.has(key));

/** The reply as the tool's response type, or the error that says why it is not one. */
export function readReply(tool: ClientTool, reply: unknown, spec: ClientSpec | undefined): unknown {
  const { name, adcp, response } = tool;
  if (adcp && isRecord(reply) && isRecord(reply['response']) && Object.keys(reply).length === 1) {
    const message = "wraps the reply, which the seller's framework must not do";
    throw new InvalidReplyError(name, [{ pointer: '/response', keyword: 'not', message }], reply);
  }
  if (!adcp || !isRecord(reply)) {
    if (response.is(reply)) return reply;
    throw new InvalidReplyError(name, response.validate(reply), reply);
  }
  const earlier = spec && earlierRelease(reply, spec);
  const isRaised = adcp.envelope.includes('status') && (earlier || !('status' in reply));
  const read: unknown = isRaised ? withCallStatus(reply) : reply;
  if (response.is(read)) return read;
  if (needsInput(reply)) throw new InputRequiredError(name, reply);
  const taskId = pendingTask(reply);
  if (taskId !== undefined) throw new SubmittedError(name, taskId);
  const issues = earlier ? earlierFaults(tool, reply, earlier, spec) : response.validate(read);
  if (issues.length === 0) return read;
  throw new InvalidReplyError(name, issues, reply);
}
