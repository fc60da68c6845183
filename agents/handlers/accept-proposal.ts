import { acceptProposal, type UpdateMediaBuyRequest } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { placeOrder } from '../buys/place.js';
import { reviseBuy } from '../buys/revise.js';
import { commitmentOf, nameIn } from '../lifecycle/commitment.js';
import type { MediaBuy } from '../model/buy.js';
import {
  acceptable,
  acceptedAs,
  consume,
  offerUnder,
  planAcceptance,
} from '../proposals/accept.js';
import { checkFields } from '../requests/fields.js';

export default acceptProposal.implement(async (request, context) => {
  checkFields('accept_proposal', request, context);
  const proposal = await acceptable(request, context);
  if (request.proposal_terms_digest !== proposal.view.terms_digest) {
    refuse('INVALID_REQUEST', 'This is not the digest of the proposal.', 'proposal_terms_digest');
  }
  // Named one by one, so that nothing undeclared can change what was agreed.
  const {
    idempotency_key,
    account,
    governance_context,
    daily_budget_cap,
    budget_cap_timezone,
    reporting_webhook,
    purchase_order_ref,
  } = request;
  const execution = {
    idempotency_key,
    account,
    governance_context,
    daily_budget_cap,
    budget_cap_timezone,
    reporting_webhook,
    name: nameIn(request),
  };

  const { change } = proposal.commitment;
  if (!change) {
    const order = await planAcceptance(
      proposal,
      { ...execution, po_number: purchase_order_ref, context: request.context },
      context,
    );
    order.buy.orderedWith = acceptProposal.name;
    return placeOrder(order, request, context, commitmentOf);
  }
  const revision = {
    request: { ...execution, ...change } as UpdateMediaBuyRequest,
    offer: await offerUnder(proposal, context),
    alsoChange(buy: MediaBuy) {
      buy.poNumber = purchase_order_ref ?? buy.poNumber;
      buy.accepted = acceptedAs(proposal, buy);
    },
    onTaken: () => consume(proposal, change.media_buy_id!, context),
  };
  return reviseBuy(revision, context, (buy) => commitmentOf(buy, context));
});
