import { acceptProposal } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { changeBuy, placeOrder } from '../buys/place.js';
import { commitmentOf } from '../buys/replies.js';
import type { BuySettings } from '../model/order.js';
import { acceptable, planAcceptance, planAmendment } from '../proposals/accept.js';

export default acceptProposal.implement(async (request, context) => {
  const proposal = await acceptable(request, context);
  if (request.proposal_terms_digest !== proposal.view.terms_digest) {
    refuse('INVALID_REQUEST', 'This is not the digest of the proposal.', 'proposal_terms_digest');
  }
  // Named one by one, so that nothing else can change what was agreed.
  const settings: BuySettings = {
    name: request.name,
    governance_context: request.governance_context,
    daily_budget_cap: request.daily_budget_cap,
    budget_cap_timezone: request.budget_cap_timezone,
    reporting_webhook: request.reporting_webhook,
    po_number: request.purchase_order_ref,
  };
  const route = { tool: 'accept_proposal', replyOf: commitmentOf } as const;
  if (proposal.commitment.change)
    return changeBuy({ ...route, ...(await planAmendment(proposal, settings, context)) }, context);

  const rest = { ...settings, idempotency_key: request.idempotency_key, context: request.context };
  return placeOrder({ ...route, ...(await planAcceptance(proposal, rest, context)) }, context);
});
