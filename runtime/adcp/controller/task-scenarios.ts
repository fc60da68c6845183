import { isRecord } from '../../json.js';
import { digest } from '../protocol/digest.js';
import { ControllerError } from '../api/error.js';
import type { Route } from '../protocol/route.js';
import type { Request } from '../protocol/request.js';
import type { State } from '../state/state.js';
import type { AdcpContext, Scenario, SubmitOptions } from '../api/types.js';

const FORCEABLE_TOOLS = ['create_media_buy', 'get_products', 'get_signals'];
const DIRECTIVE_LIFETIME_MS = 3_600_000;
const MAX_TASK_ID_LENGTH = 128;

/**
 * Adds the scenarios that concern only tasks, where the seller has none of that name. A tool that
 * can be forced into a task gets a route that looks for such a directive first.
 */
export function withTaskScenarios(
  own: Readonly<Record<string, Scenario>>,
  routes: Map<string, Route>,
  state: () => State,
): Map<string, Scenario> {
  const scenarios = new Map(Object.entries(own));
  for (const tool of FORCEABLE_TOOLS) {
    const route = routes.get(tool);
    if (!route || scenarios.has(`force_${tool}_arm`)) continue;
    scenarios.set(`force_${tool}_arm`, forceArm(route, state));
    routes.set(tool, { ...route, run: obeyingDirectives(route, state) });
  }
  return new Map([['force_task_completion', forceCompletion(routes, state)], ...scenarios]);
}

/** Not by account: the official runner names one to the controller and another to the tool. */
function directiveName(tool: string, callerId: string): string {
  return `directive/${digest(tool, callerId)}`;
}

type Directive = { submit: SubmitOptions } | { reply: object };

function directiveOf({ definition }: Route, params: Record<string, unknown>): Directive {
  const { arm, task_id: taskId, message, reason, suggestions } = params;
  if (arm === 'submitted' && typeof taskId === 'string' && taskId.length <= MAX_TASK_ID_LENGTH) {
    return { submit: { taskId, message: typeof message === 'string' ? message : undefined } };
  }
  const reply = { status: arm, reason, ...(suggestions !== undefined && { suggestions }) };
  if (arm === 'rejected' && definition.response.validate(reply).length === 0) return { reply };
  const advice =
    'Give the arm "submitted" and a task_id, or if the tool has it, "rejected" and a reason.';
  throw new ControllerError('INVALID_PARAMS', advice);
}

function forceArm(route: Route, state: () => State): Scenario {
  const tool = route.definition.name;
  return async (params, { caller }) => {
    const forced = directiveOf(route, params);
    const directive = {
      value: JSON.stringify(forced),
      expires_at: Date.now() + DIRECTIVE_LIFETIME_MS,
    };
    await state()
      .store.own.insertInto('adcp_values')
      .values({ name: directiveName(tool, caller.id), ...directive })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(directive))
      .execute();
    const { arm, task_id, reason } = params;
    return { forced: 'submit' in forced ? { arm, task_id } : { arm, reason } };
  };
}

function obeyingDirectives({ definition, run }: Route, state: () => State) {
  return async (request: Request, context: AdcpContext): Promise<unknown> => {
    const { caller, account } = context;
    // A wholesale feed is always read at once, so it leaves the directive for the next brief.
    const isFeed = [request['buying_mode'], request['discovery_mode']].includes('wholesale');
    if (account?.sandbox && !isFeed) {
      const directive = await state()
        .store.own.deleteFrom('adcp_values')
        .where('name', '=', directiveName(definition.name, caller.id))
        .returning('value')
        .executeTakeFirst();
      const forced = directive && (JSON.parse(directive.value) as Directive);
      if (forced) return 'submit' in forced ? context.submit(forced.submit) : forced.reply;
    }
    return run(request as never, context as never);
  };
}

function forceCompletion(routes: ReadonlyMap<string, Route>, state: () => State): Scenario {
  return async ({ task_id: taskId, result }, { caller }) => {
    if (typeof taskId !== 'string' || !isRecord(result)) {
      throw new ControllerError('INVALID_PARAMS', 'Give a task_id and a result.');
    }
    const { tasks } = state();
    const key = { callerId: caller.id, taskId };
    const task = await tasks.find(key);
    if (!task.is_sandbox) throw new ControllerError('FORBIDDEN', 'The task is not a sandbox one.');
    if (task.status !== 'submitted') {
      const details = { current_state: task.status };
      throw new ControllerError('INVALID_TRANSITION', 'The task has already ended.', { details });
    }
    await tasks.complete(key, routes.get(task.task_type)!.definition, result);
    return { previous_state: task.status, current_state: 'completed' };
  };
}
