import { isDeepStrictEqual } from 'node:util';
import type { AdcpContext } from 'adcp-codegen/runtime';
import { spec, syncAccounts } from '../spec/index.js';
import {
  type AccountSettings,
  frozenProblem,
  settingsProblems,
  sizeProblem,
  withSettings,
} from '../accounts/settings.js';
import { accountFor, keepAccount } from '../accounts/admission.js';
import { lockAccounts } from '../accounts/store.js';
import { accountView } from '../accounts/view.js';
import { problem, refuse, refuseAny } from '../base/errors.js';
import { bytesOf, ReadBudget } from '../base/limits.js';

export default syncAccounts.implement(async (request, context) => {
  refuseAny(request, ['delete_missing']);
  await context.buyers.refresh();
  return context.commit(async (db) => {
    await lockAccounts(db, context.caller.id);
    const accounts = [];
    const budget = new ReadBudget();
    for (const settings of request.accounts) {
      budget.check('accounts');
      accounts.push(await syncAccount(settings, context, budget, request.dry_run));
    }
    return { accounts, dry_run: request.dry_run };
  });
});

async function syncAccount(
  settings: AccountSettings,
  context: AdcpContext,
  budget: ReadBudget,
  isDryRun = false,
) {
  const { brand, operator, operator_unit, currency, sandbox, account: named } = settings;
  const reference = named ?? { brand, operator, operator_unit, currency, sandbox };
  const { account: before, isStored } =
    (await accountFor(reference, context)) ??
    refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'accounts');

  const settled = withSettings(before, settings);
  const after = { ...settled, pushTarget: context.pushTarget ?? before.pushTarget };
  budget.spend(Math.max(bytesOf(before), bytesOf(after)));
  const isChanged = !isDeepStrictEqual(before, settled);
  // A buyer may sync a suspended account as it is, to see whether it still is.
  const frozen = isStored && (isChanged || before.status !== 'suspended') && frozenProblem(before);
  const errors =
    named && !isStored
      ? [problem('UNSUPPORTED_PROVISIONING', 'Create it with brand, operator and billing first.')]
      : [
          frozen || [],
          await settingsProblems(settings, before, context),
          sizeProblem(after, before) ?? [],
        ].flat();

  const view = accountView(after);
  const echo =
    named && takesEcho(context)
      ? { account: named, brand: undefined, operator: undefined }
      : undefined;
  if (errors.length > 0) {
    const identity = { brand: view.brand, operator: view.operator, ...echo };
    return {
      ...identity,
      action: 'failed',
      status: frozen ? before.status : 'rejected',
      errors,
    } as const;
  }
  if (!isDryRun) await keepAccount(context, { account: after, isStored });
  const change = isChanged ? 'updated' : 'unchanged';
  return { ...view, ...echo, action: isStored ? change : 'created' } as const;
}

/** Later patches of AdCP 3.2 answer a row that names an `account` with that, and not its brand. */
function takesEcho({ release }: AdcpContext): boolean {
  const row = { account: { account_id: 'a' }, action: 'unchanged', status: 'active' };
  const isOwnRelease = spec.version.startsWith(`${release}.`);
  return isOwnRelease && syncAccounts.response.is({ status: 'completed', accounts: [row] });
}
