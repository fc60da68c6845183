import type { Scenario, ScenarioContext } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';
import { findProposal, lockProposals, saveProposal } from '../proposals/store.js';
import { idParam, invalid, notFound, type Params } from './params.js';

export const lifecycleScenarios: Record<string, Scenario> = {
  compact_direct_buy_lifecycle_probe: prepare,
  compact_product_lifecycle_probe: (params, context) =>
    (params.operation === 'expire_proposal' ? expire : prepare)(params, context),
};

/** The seller answers at once and by fixed rules, so the product only has to be on sale. */
async function prepare(params: Params, context: ScenarioContext) {
  if (params.operation !== 'prepare') invalid('There is no such operation.');
  const product_id = idParam(params, 'product_id');
  const offer = await context.services.rules.offerFor(context);
  if (!offer.findProduct(product_id)) notFound('product');
  return { simulated: { prepared: true, product_id } };
}

function expire(params: Params, context: ScenarioContext) {
  const proposal_id = idParam(params, 'proposal_id');
  return context.transaction(async () => {
    await lockProposals(context);
    const stored = await findProposal(context, proposal_id);
    if (stored?.state !== 'committed') notFound('committed proposal');
    const { account: reference, view } = stored.proposal;
    const { rules } = context.services;
    const account =
      reference &&
      ((await rules.lookUpAccount(reference, context)) ?? rules.newAccount(reference, context));
    if (!account?.sandbox) notFound('committed proposal');

    await saveProposal(context, { ...stored.proposal, view: { ...view, expires_at: now() } });
    const target_time = new Date(Date.parse(view.expires_at) + 1).toISOString();
    return { simulated: { expiry_processed: true, proposal_id, target_time } };
  });
}
