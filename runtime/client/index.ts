import type { AdcpSpec, ToolDefinition } from '../definition.js';
import { isRecord } from '../json.js';
import { Agent } from './agent.js';
import { InputRequiredError } from './errors.js';
import type { CallOptions, ClientOptions, WaitOptions } from './options.js';
import { pagesOf } from './pages.js';
import { needsInput, pendingTask, readReply } from './reply.js';
import { type TaskOptions, Tasks } from './tasks.js';
import type { AdcpClient, ToolClient } from './types.js';

export * from '../signing/index.js';
export { CallError, InputRequiredError, InvalidReplyError, InvalidRequestError } from './errors.js';
export { SubmittedError, ToolCallError, TransportError } from './errors.js';
export type { CallOptions, ClientOptions, WaitOptions } from './options.js';
export { isSubmitted } from './reply.js';
export type { TaskOptions } from './tasks.js';
export type { AdcpClient, AdcpMethod, ToolClient } from './types.js';

type Tools = Record<string, ToolDefinition>;

/** One method for each tool, under the tool's key. Every reply is validated before it is returned. */
export function createToolClient<Own extends Tools>(
  tools: Own,
  options: ClientOptions,
): ToolClient<Own> {
  const agent = new Agent(options, undefined);
  return clientOf(agent, tools, (tool) => callOf(agent, tool)) as ToolClient<Own>;
}

/** The same, with AdCP's release pin, idempotency keys, tasks and pages. */
export function createAdcpClient<Own extends Tools>(
  tools: Own,
  options: ClientOptions,
  spec: AdcpSpec,
): AdcpClient<Own> {
  const agent = new Agent(options, spec);
  const tasks = new Tasks(agent);
  return clientOf(agent, tools, (tool) => adcpMethodOf(agent, tasks, tool)) as AdcpClient<Own>;
}

function clientOf(
  agent: Agent,
  tools: Tools,
  methodOf: (tool: ToolDefinition) => unknown,
): unknown {
  const close = () => agent.close();
  const methods = Object.entries(tools).map(([key, tool]) => [key, methodOf(tool)]);
  // Inherited, so that the client's own keys are just the tools.
  return Object.setPrototypeOf(Object.fromEntries(methods), {
    close,
    [Symbol.asyncDispose]: close,
  });
}

function callOf(agent: Agent, tool: ToolDefinition) {
  return async (request: unknown = {}, { signal }: CallOptions = {}) =>
    readReply(tool, await agent.send(tool, request, signal));
}

function adcpMethodOf(agent: Agent, tasks: Tasks, tool: ToolDefinition) {
  async function andWait(request: { account?: unknown } = {}, options: WaitOptions = {}) {
    const reply = await agent.send(tool, request, options.signal);
    if (isRecord(reply) && needsInput(reply)) throw new InputRequiredError(tool.name, reply);
    const taskId = pendingTask(reply);
    if (taskId === undefined) return readReply(tool, reply);
    return tasks.resultOf(tool, taskId, { ...options, account: request.account });
  }
  return Object.assign(callOf(agent, tool), {
    andWait,
    resultOf: (taskId: string, options: TaskOptions = {}) => tasks.resultOf(tool, taskId, options),
    pages: (request: object = {}, options?: WaitOptions) =>
      pagesOf(tool.name, (next) => andWait(next, options), request),
  });
}
