import { ToolError } from '../../dispatch/error.js';
import { isRecord } from '../../json.js';
import type { Handler } from '../../definition.js';
import { namesAccount } from '../call/accounts.js';
import type { CallContext } from '../call/context.js';
import type { Reply } from '../protocol/envelope.js';
import { ControllerError } from '../api/error.js';
import type { RunningAgent } from '../call/execution.js';
import type { Route } from '../protocol/route.js';
import { looseTool } from '../protocol/loose-tool.js';
import type { Request } from '../protocol/request.js';
import type { Account, AccountReference, AdcpOptions, Scenario } from '../api/types.js';

export const CONTROLLER = 'comply_test_controller';
const LIST_SCENARIOS = 'list_scenarios';

export interface ControllerParts {
  scenarios: ReadonlyMap<string, Scenario>;
  allows: NonNullable<AdcpOptions['testController']>['allows'];
  resolveAccount: RunningAgent['resolveAccount'];
  /** The seller's handler, in a tree that has the tool. It takes the place of the scenarios. */
  own: Handler | undefined;
}

const definition = looseTool({
  name: CONTROLLER,
  description: 'Forces states and seeds fixtures for compliance tests. Sandbox accounts only.',
  mutating: true,
  properties: {
    scenario: { type: 'string', description: `Send ${LIST_SCENARIOS} to learn the others.` },
    params: { type: 'object' },
    account: { type: 'object' },
    context: { type: 'object' },
  },
});

/** The sandbox gate and the reply format of the test controller. */
export function controllerRoute(parts: ControllerParts): Route {
  async function run(request: Request, context: CallContext): Promise<unknown> {
    try {
      // In AdCP 3.0 this request has no account, and always means the sandbox.
      const unnamed = context.release === '3.0' ? { sandbox: true } : {};
      const accountReference: AccountReference = isRecord(request['account'])
        ? request['account']
        : unnamed;
      const account = await sandboxAccount(parts, request, accountReference, context);
      const gated = context.forScenario(account, accountReference);
      if (parts.own) return await parts.own.run(request as never, gated as never);
      const { scenario, params = {} } = request;
      if (scenario === LIST_SCENARIOS)
        return { success: true, scenarios: [...parts.scenarios.keys()] };
      if (typeof scenario !== 'string' || !isRecord(params)) {
        throw new ControllerError(
          'INVALID_PARAMS',
          'Give a scenario, and its params as an object.',
        );
      }
      const play = parts.scenarios.get(scenario);
      if (!play) throw new ControllerError('UNKNOWN_SCENARIO', `See ${LIST_SCENARIOS}.`);
      return { success: true, ...(await play(params, gated)) };
    } catch (error) {
      return failure(error, context);
    }
  }
  const tool = parts.own?.definition ?? definition;
  return { definition: tool, isStub: false, skipsAccount: true, skipsReplay: true, run };
}

/** The stored account decides. The request's flag counts only for one that does not exist yet. */
async function sandboxAccount(
  { allows, resolveAccount }: ControllerParts,
  { scenario, params }: Request,
  reference: AccountReference,
  context: CallContext,
): Promise<Account | undefined> {
  const forbidden = new ControllerError(
    'FORBIDDEN',
    'The controller serves sandbox accounts only.',
  );
  if (allows && !allows(context.caller)) throw forbidden;
  if (scenario === LIST_SCENARIOS) return undefined;

  const resolve = (named: unknown) =>
    namesAccount(named) ? resolveAccount(named, context) : undefined;
  const account = await resolve(reference);
  if (!(account ? account.sandbox : reference.sandbox === true)) throw forbidden;
  const target =
    isRecord(params) && (await resolve({ account_id: params['account_id'], sandbox: true }));
  if (target && !target.sandbox) throw forbidden;
  return account;
}

function failure(error: unknown, context: CallContext): Reply {
  if (error instanceof ControllerError) {
    return {
      ...error.options.details,
      success: false,
      error: error.code,
      error_detail: error.message,
    };
  }
  if (error instanceof ToolError) {
    const { code, message } = error as ToolError;
    const mapped = code.endsWith('_NOT_FOUND') ? 'NOT_FOUND' : 'INVALID_PARAMS';
    return { success: false, error: mapped, error_detail: message };
  }
  context.log.error({ err: error }, 'A scenario failed');
  return { success: false, error: 'INTERNAL_ERROR', error_detail: "See the seller's log." };
}
