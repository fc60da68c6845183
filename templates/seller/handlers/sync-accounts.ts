import { isDeepStrictEqual } from 'node:util';
import type { AdcpContext } from 'adcp-codegen/runtime';
import { syncAccounts } from '../generated/tools/sync-accounts.js';
import { lookUpAccount, newAccount } from '../src/accounts/resolve.js';
import { type AccountSettings, settingsProblems, withSettings } from '../src/accounts/settings.js';
import { lockAccounts, saveAccount } from '../src/accounts/store.js';
import { accountView } from '../src/accounts/view.js';
import { problem, refuse, refuseUnsupported } from '../src/errors.js';

export default syncAccounts.implement(async (request, context) => {
  refuseUnsupported(request, ['delete_missing']);
  return context.commit(async (db) => {
    await lockAccounts(db, context.caller.id);
    const accounts = [];
    for (const settings of request.accounts) {
      accounts.push(await syncAccount(settings, context, request.dry_run));
    }
    return { accounts, dry_run: request.dry_run };
  });
});

async function syncAccount(settings: AccountSettings, context: AdcpContext, isDryRun = false) {
  const { brand, operator, sandbox } = settings;
  const reference = settings.account ?? { brand, operator, sandbox };
  const stored = await lookUpAccount(reference, context);
  const before =
    stored ??
    newAccount(reference, context) ??
    refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'accounts');

  const errors =
    settings.account && !stored
      ? [problem('UNSUPPORTED_PROVISIONING', 'Create it with brand, operator and billing first.')]
      : settingsProblems(settings);
  if (errors.length > 0) {
    const { brand, operator } = accountView(before);
    return { brand, operator, action: 'failed', status: 'rejected', errors } as const;
  }

  const after = withSettings(before, settings);
  if (!isDryRun) await saveAccount(context.db, after);
  const change = isDeepStrictEqual(before, after) ? 'unchanged' : 'updated';
  return { ...accountView(after), action: stored ? change : 'created' } as const;
}
