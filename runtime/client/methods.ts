import { isRecord } from '../json.js';
import { Agent } from './agent.js';
import { InputRequiredError } from './errors.js';
import type { CallOptions, ClientOptions, Secrets, WaitOptions } from './options.js';
import { pagesOf } from './pages.js';
import { needsInput, pendingTask } from './reply.js';
import { type TaskOptions, TaskPoller } from './tasks.js';
import type { AdcpClient, ClientSpec, ClientTool, ToolClient } from './types.js';

type Tools = Record<string, ClientTool>;

export function clientMakers(secrets: Secrets) {
  return {
    /** One method for each tool, under the tool's key. Every reply is validated. */
    createToolClient: <Own extends Tools>(tools: Own, options: ClientOptions) => {
      const agent = new Agent(options, undefined, secrets);
      return clientOf(agent, tools, (tool) => callOf(agent, tool)) as ToolClient<Own>;
    },
    /** The same, with AdCP's release pin, idempotency keys, tasks and pages. */
    createAdcpClient: <Own extends Tools>(tools: Own, options: ClientOptions, spec: ClientSpec) => {
      const agent = new Agent(options, spec, secrets);
      const tasks = new TaskPoller(agent);
      return clientOf(agent, tools, (tool) => adcpMethodOf(agent, tasks, tool)) as AdcpClient<Own>;
    },
  };
}

function clientOf(agent: Agent, tools: Tools, methodOf: (tool: ClientTool) => unknown): unknown {
  const close = () => agent.close();
  const methods = Object.entries(tools).map(([key, tool]) => [key, methodOf(tool)]);
  // Inherited, so that the client's own keys are just the tools.
  return Object.setPrototypeOf(Object.fromEntries(methods), {
    close,
    [Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose')]: close,
  });
}

function callOf(agent: Agent, tool: ClientTool) {
  return (request: unknown = {}, { signal }: CallOptions = {}) =>
    agent.send(tool, request, signal, (reply) => agent.readReply(tool, reply));
}

function adcpMethodOf(agent: Agent, tasks: TaskPoller, tool: ClientTool) {
  const andWait = (request: { account?: unknown } = {}, options: WaitOptions = {}) =>
    agent.send(tool, request, options.signal, (reply) => {
      if (isRecord(reply) && needsInput(reply)) throw new InputRequiredError(tool.name, reply);
      const taskId = pendingTask(reply);
      if (taskId === undefined) return agent.readReply(tool, reply);
      return tasks.resultOf(tool, taskId, { ...options, account: request.account });
    });
  return Object.assign(callOf(agent, tool), {
    andWait,
    resultOf: (taskId: string, options: TaskOptions = {}) => tasks.resultOf(tool, taskId, options),
    pages: (request: object = {}, options?: WaitOptions) =>
      pagesOf(tool.name, (next) => andWait(next, options), request),
  });
}
