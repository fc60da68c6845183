import type { AdcpContext } from 'adcp-codegen/runtime';
import { syncGovernance, type SyncGovernanceRequest } from '../spec/index.js';
import { accountFor, keepAccount } from '../accounts/admission.js';
import { frozenProblem, sizeProblem, urlProblem } from '../accounts/settings.js';
import { lockAccounts, markGoverned } from '../accounts/store.js';
import { problem, type Problem } from '../base/errors.js';
import { bytesOf, ReadBudget } from '../base/limits.js';

type Entry = SyncGovernanceRequest['accounts'][number];

export default syncGovernance.implement(async (request, context) => {
  await context.buyers.refresh();
  return context.commit(async (db) => {
    await lockAccounts(db, context.caller.id);
    const budget = new ReadBudget();
    const accounts = [];
    for (const entry of request.accounts) {
      budget.check('accounts');
      const { account, governance_agents } = entry;
      const error = await register(entry, budget, context);
      accounts.push(
        error
          ? { account, status: 'failed' as const, errors: [error] }
          : {
              account,
              status: 'synced' as const,
              governance_agents: governance_agents.map(({ url }) => ({ url })),
            },
      );
    }
    return { accounts };
  });
});

async function register(
  { account: reference, governance_agents }: Entry,
  budget: ReadBudget,
  context: AdcpContext,
): Promise<Problem | undefined> {
  const found = await accountFor(reference, context);
  if (!found) return problem('ACCOUNT_NOT_FOUND', 'There is no such account.', 'account');
  const before = found.account;
  budget.spend(bytesOf(before));

  const after = { ...before, governanceAgents: governance_agents };
  const urls = governance_agents.map(({ url }, index) =>
    urlProblem(url, `governance_agents[${index}].url`, context.webhooks),
  );
  const error = frozenProblem(before) ?? urls.find(Boolean) ?? sizeProblem(after, before);
  if (error) return error;
  await keepAccount(context, { ...found, account: after });
  await markGoverned(context.db, after);
  return undefined;
}
