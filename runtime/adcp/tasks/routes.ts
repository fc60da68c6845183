import type { Handler, ToolDefinition } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import { pruneUndeclared } from '../../fields/index.js';
import type { Route } from '../protocol/route.js';
import { looseTool } from '../protocol/loose-tool.js';
import type { Store } from '../../store/store.js';
import type { Issue } from '../../validation/issue.js';
import type { TaskStore } from './store.js';
import { listTasks } from './list.js';
import { getTaskStatus } from './status.js';
import type { AdcpContext } from '../api/types.js';

/** A function, since routes are planned before the database is open. */
type TaskSource = () => { store: Store; tasks: TaskStore };
type Answer = (request: never, context: AdcpContext) => Promise<unknown>;

/** The older names, which buyers' SDKs still poll. They are answered but not listed. */
const ALIASES = {
  get_task_status: ['tasks/get', 'tasks_get'],
  list_tasks: ['tasks/list', 'tasks_list'],
};

/** Serves the task tools from the task store, where the seller has not implemented them. */
export function addTaskRoutes(
  routes: Map<string, Route>,
  tools: ReadonlyMap<string, ToolDefinition>,
  state: TaskSource,
): void {
  const answers: Record<string, Answer> = {
    get_task_status: (request, context) => getTaskStatus(state().tasks, request, context),
    list_tasks: (request, context) => listTasks(state().store, request, context),
  };
  for (const [name, answer] of Object.entries(answers)) {
    const definition = tools.get(name);
    const own = routes.get(name);
    if (!definition || (own && !own.isStub)) continue;
    const known = decliningNewer(definition, answer);
    routes.set(name, keepingResults(definition, own ? orExample(known, own) : known));
  }
}

/** A replica on a later release may have made the task, and a retry may reach that one. */
function decliningNewer(tool: ToolDefinition, answer: Answer): Answer {
  return async (request, context) => {
    const reply = await answer(request, context);
    const isNewer = ({ pointer }: Issue) => /^(\/tasks\/\d+)?\/task_type$/.test(pointer);
    if (!tool.response.validate(reply).some(isNewer)) return reply;
    throw new ToolError(
      'SERVICE_UNAVAILABLE',
      'This replica is on an older release than the task.',
    );
  };
}

/**
 * A task's result was checked as a reply of its own tool. AdCP 3.1 lists only some tools' replies
 * under `result`, so the guard would empty that of any other, such as `activate_signal`.
 */
function keepingResults(tool: ToolDefinition, answer: Answer): Route {
  if (tool.name !== 'get_task_status') return { definition: tool, isStub: false, run: answer };
  return {
    definition: { ...tool, response: { ...tool.response, fields: () => 'open' } },
    isStub: false,
    async run(request, context) {
      const { result, ...task } = (await answer(request, context)) as { result?: object };
      const declared = pruneUndeclared(tool.response.fields, task).value as object;
      return { ...declared, ...(result && { result }) };
    },
  };
}

export function taskAliases(
  routes: ReadonlyMap<string, Route>,
  state: TaskSource,
): [string, Route][] {
  // Releases before 3.1 have no tool for it, but a submitted task must still be found.
  const polling: Route = {
    definition: looseTool({
      name: 'tasks/get',
      description: 'Returns the status of a task.',
      mutating: false,
      properties: { task_id: { type: 'string' } },
      required: 'task_id',
    }),
    isStub: false,
    run: (request, context) => getTaskStatus(state().tasks, request, context),
  };
  const known = new Map([['get_task_status', polling], ...routes]);
  return Object.entries(ALIASES).flatMap(([name, aliases]) => {
    const route = known.get(name);
    return route ? aliases.map((alias): [string, Route] => [alias, route]) : [];
  });
}

/** Other stubs reply with made-up task ids, so under dev an unknown one gets the stub's example. */
function orExample(answer: Answer, stub: Handler): Answer {
  return (request, context) =>
    answer(request, context).catch((error: unknown) => {
      if (error instanceof ToolError) return stub.run(request, context as never);
      throw error;
    });
}
