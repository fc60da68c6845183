import { isRecord } from '../json.js';
import type { Agent } from './agent.js';
import { CallError, InputRequiredError, noCode, ToolCallError, TransportError } from './errors.js';
import type { WaitOptions } from './options.js';
import { needsInput, throwIfFailure } from './reply.js';
import { pause } from './retry.js';
import type { ClientTool } from './types.js';

export interface TaskOptions extends WaitOptions {
  /** The account that the task's request named, for agents that keep tasks by account. */
  account?: unknown;
}

/** AdCP 3.1's name, and those that agents had before it. */
const pollingTools = ['get_task_status', 'tasks_get', 'tasks/get'];
const FIRST_POLL_MS = 250;

function isUnknownTool(error: unknown): boolean {
  if (!(error instanceof CallError)) return false;
  if (error instanceof TransportError && error.code === undefined) {
    return error.rpcCode === -32601 || error.rpcCode === -32602;
  }
  return error.code === noCode || error.code === 'UNSUPPORTED_FEATURE';
}

export class TaskPoller {
  readonly #agent: Agent;
  /** The polling tool that this agent has, once it has answered. */
  #known: string | undefined;

  constructor(agent: Agent) {
    this.#agent = agent;
  }

  /** Polls until the task ends. Resolves to the tool's reply, or throws the task's error. */
  async resultOf(tool: ClientTool, taskId: string, options: TaskOptions): Promise<unknown> {
    const { signal, account, maxPollMs = 30_000 } = options;
    const request = { task_id: taskId, include_result: true, account };
    for (let delayMs = FIRST_POLL_MS; ; delayMs *= 1.5) {
      const task = await this.#poll(request, signal);
      const { status, result, error } = task;
      if (needsInput(task)) throw new InputRequiredError(tool.name, task);
      if (status === 'completed') {
        throwIfFailure(tool, result);
        return this.#agent.readReply(tool, result);
      }
      if (status !== 'submitted' && status !== 'working') {
        const replies = [result, { ...task, adcp_error: error }].filter(isRecord);
        throw this.#agent.classify(
          new ToolCallError(`Task ${taskId} is ${String(status)}.`, ...replies),
        );
      }
      await pause(Math.min(delayMs, maxPollMs), signal);
    }
  }

  async #poll(request: object, signal: AbortSignal | undefined) {
    let firstRefusal: unknown;
    for (const name of this.#known ? [this.#known] : pollingTools) {
      try {
        const task = await this.#agent.read(name, request, signal);
        this.#known = name;
        return task;
      } catch (error) {
        if (!isUnknownTool(error)) throw error;
        firstRefusal ??= error;
      }
    }
    throw firstRefusal;
  }
}
