import type { Account } from 'adcp-codegen/runtime';
import { listAccounts } from '../spec/index.js';
import { accountView } from '../accounts/view.js';
import { bodyBytes, pageOfHeads } from '../db/pages.js';

export default listAccounts.implement(async (request, context) => {
  const { db, caller, account } = context;
  let query = db.selectFrom('accounts').where('caller_id', '=', caller.id);
  if (account) query = query.where('id', '=', account.id);
  if (request.status) query = query.where('status', '=', request.status);
  if (request.sandbox !== undefined) query = query.where('sandbox', '=', request.sandbox ? 1 : 0);

  const { items, pagination } = await pageOfHeads(request.pagination, {
    load: (after = '', limit) =>
      query.select(['id', bodyBytes]).where('id', '>', after).orderBy('id').limit(limit).execute(),
    key: (row) => row.id,
  });
  const ids = items.map((row) => row.id);
  const rows =
    ids.length > 0 ? await query.select('body').where('id', 'in', ids).orderBy('id').execute() : [];
  const accounts = rows.map((row) => JSON.parse(row.body) as Account);
  return {
    accounts: accounts.map((each) => ({
      ...accountView(each),
      governance_agents: each.governanceAgents?.map(({ url }) => ({ url })),
    })),
    pagination,
  };
});
