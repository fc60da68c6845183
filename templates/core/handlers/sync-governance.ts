import { syncGovernance } from '../../tools/sync-governance.js';
import { lockAccounts, saveAccount } from '../accounts/store.js';
import { problem } from '../base/errors.js';

// The agent is recorded on the account. This seller does not call it, and so does not declare
// `governance_aware`.
export default syncGovernance.implement(async (request, context) =>
  context.commit(async (db) => {
    await lockAccounts(db, context.caller.id);
    const { rules } = context.services;
    const accounts = [];
    for (const { account: reference, governance_agents } of request.accounts) {
      const account =
        (await rules.lookUpAccount(reference, context)) ?? rules.newAccount(reference, context);
      if (!account) {
        const errors = [problem('ACCOUNT_NOT_FOUND', 'There is no such account.', 'account')];
        accounts.push({ account: reference, status: 'failed' as const, errors });
        continue;
      }
      await saveAccount(db, { ...account, governanceAgents: governance_agents });
      accounts.push({
        account: reference,
        status: 'synced' as const,
        governance_agents: governance_agents.map(({ url }) => ({ url })),
      });
    }
    return { accounts };
  }),
);
