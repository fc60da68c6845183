import { isDeepStrictEqual } from 'node:util';
import type { AccountReference, AdcpContext } from 'adcp-codegen/runtime';
import { syncAccounts } from '../spec/index.js';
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

function naturalReference(settings: AccountSettings, { services }: AdcpContext): AccountReference {
  const { brand, operator, sandbox } = settings;
  return { brand, operator, sandbox, ...services.release.accountQualifiers?.(settings) };
}

async function syncAccount(
  settings: AccountSettings,
  context: AdcpContext,
  budget: ReadBudget,
  isDryRun = false,
) {
  const { rules, release } = context.services;
  const reference = settings.account ?? naturalReference(settings, context);
  const stored = await rules.lookUpAccount(reference, context);
  const before =
    stored ??
    rules.newAccount(reference, context) ??
    refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'accounts');

  const settled = withSettings(before, settings);
  const after = { ...settled, pushTarget: context.pushTarget ?? before.pushTarget };
  budget.spend(Math.max(bytesOf(before), bytesOf(after)));
  const errors =
    settings.account && !stored
      ? [problem('UNSUPPORTED_PROVISIONING', 'Create it with brand, operator and billing first.')]
      : [
          settingsProblems(settings, context),
          release.settingsProblems?.(settings) ?? [],
          sizeProblem(after, before) ?? [],
        ].flat();
  if (errors.length > 0) {
    const { brand, operator } = accountView(before, context);
    return { brand, operator, action: 'failed', status: 'rejected', errors } as const;
  }

  if (!isDryRun) await saveAccount(context.db, after);
  const change = isDeepStrictEqual(before, settled) ? 'unchanged' : 'updated';
  return { ...accountView(after, context), action: stored ? change : 'created' } as const;
}
