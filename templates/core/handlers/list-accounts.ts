import { type Account, paginateQuery } from 'adcp-codegen/runtime';
import { listAccounts } from '../../tools/list-accounts.js';
import { accountView } from '../accounts/view.js';

export default listAccounts.implement(async (request, { db, caller, account }) => {
  let query = db.selectFrom('accounts').select(['id', 'body']).where('caller_id', '=', caller.id);
  if (account) query = query.where('id', '=', account.id);
  if (request.status) query = query.where('status', '=', request.status);
  if (request.sandbox !== undefined) query = query.where('sandbox', '=', request.sandbox ? 1 : 0);

  const { items, pagination } = await paginateQuery(request.pagination, {
    load: (after = '', limit) => query.where('id', '>', after).orderBy('id').limit(limit).execute(),
    key: (row) => row.id,
  });
  const accounts = items.map((row) => JSON.parse(row.body) as Account);
  return {
    accounts: accounts.map((each) => ({
      ...accountView(each),
      governance_agents: each.governanceAgents?.map(({ url }) => ({ url })),
    })),
    pagination,
  };
});
