import { isDeepStrictEqual } from 'node:util';
import type { AdcpContext } from 'adcp-codegen/runtime';
import { syncAccounts } from '../../tools/sync-accounts.js';
import {
  type AccountSettings,
  settingsProblems,
  sizeProblem,
  withSettings,
} from '../accounts/settings.js';
import { lockAccounts, saveAccount } from '../accounts/store.js';
import { accountView } from '../accounts/view.js';
import { problem, refuse, refuseAny } from '../base/errors.js';
import { bytesOf, ReadBudget } from '../base/limits.js';

export default syncAccounts.implement(async (request, context) => {
  refuseAny(request, ['delete_missing']);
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
  const { brand, operator, sandbox } = settings;
  const reference = settings.account ?? { brand, operator, sandbox };
  const { rules } = context.services;
  const stored = await rules.lookUpAccount(reference, context);
  const before =
    stored ??
    rules.newAccount(reference, context) ??
    refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'accounts');

  budget.spend(bytesOf(before));
  const after = withSettings(before, settings);
  const errors =
    settings.account && !stored
      ? [problem('UNSUPPORTED_PROVISIONING', 'Create it with brand, operator and billing first.')]
      : [...settingsProblems(settings, context), sizeProblem(after, before) ?? []].flat();
  if (errors.length > 0) {
    const { brand, operator } = accountView(before);
    return { brand, operator, action: 'failed', status: 'rejected', errors } as const;
  }

  if (!isDryRun)
    await saveAccount(context.db, { ...after, pushTarget: context.pushTarget ?? after.pushTarget });
  const change = isDeepStrictEqual(before, after) ? 'unchanged' : 'updated';
  return { ...accountView(after), action: stored ? change : 'created' } as const;
}
