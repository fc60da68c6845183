import type { ToolDefinition } from '../definition.js';
import { isRecord } from '../json.js';
import type { Connection } from './connection.js';
import { InvalidReplyError, SubmittedError } from './errors.js';
import { overHttp, type HttpOptions } from './http.js';
import { inProcess, type InProcessOptions } from './in-process.js';

export { InvalidReplyError, SubmittedError, ToolCallError, TransportError } from './errors.js';

export type ClientOptions = HttpOptions | InProcessOptions;

export interface CallOptions {
  signal?: AbortSignal;
}

export type ToolClient<Tools> = {
  [Name in keyof Tools]: Tools[Name] extends ToolDefinition<infer Request, infer Response>
    ? (request: Request, options?: CallOptions) => Promise<Response>
    : never;
};

/** Whether an AdCP reply says that the work goes on as a task, to be polled by its `task_id`. */
export function isSubmitted<Reply>(
  reply: Reply,
): reply is Reply & { status: 'submitted'; task_id: string } {
  return isRecord(reply) && reply['status'] === 'submitted' && typeof reply['task_id'] === 'string';
}

function methodFor(tool: ToolDefinition, connection: Connection) {
  return async (request: unknown = {}, { signal }: CallOptions = {}) => {
    const reply = await connection(tool, request, signal);
    if (tool.response.is(reply)) return reply;
    const refused: unknown = reply;
    if (tool.adcp && isSubmitted(refused)) throw new SubmittedError(tool.name, refused.task_id);
    throw new InvalidReplyError(tool.name, tool.response.validate(refused), refused);
  };
}

/** One method for each tool, under the tool's key. Every reply is validated before it is returned. */
export function createToolClient<Tools extends Record<string, ToolDefinition>>(
  tools: Tools,
  options: ClientOptions,
): ToolClient<Tools> {
  const connection = 'server' in options ? inProcess(options) : overHttp(options);
  const methods = Object.entries(tools).map(([key, tool]) => [key, methodFor(tool, connection)]);
  return Object.fromEntries(methods) as ToolClient<Tools>;
}
