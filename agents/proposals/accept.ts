import { isDeepStrictEqual } from 'node:util';
import type { AcceptProposalRequest, CreateMediaBuyRequest } from '../spec/index.js';
import { isSameBrand } from '../accounts/identity.js';
import { refuse, refuseAny } from '../base/errors.js';
import { now, toUtc } from '../base/time.js';
import type { PlannedOrder } from '../buys/place.js';
import { planBuy } from '../buys/plan.js';
import type { Offer } from '../model/catalogue.js';
import type { AcceptedProposal, Proposal } from '../model/proposal.js';
import type { BuyerCall, BuyOrder, BuySettings, Change } from '../model/order.js';
import { atAgreedPrices, partyTo } from './party.js';
import { startOf } from './quote.js';
import { getProposal, lockProposals, markAccepted } from './store.js';

const field = 'proposal_id';

type Acceptance = Pick<AcceptProposalRequest, 'proposal_id' | 'total_budget'> & {
  opportunity?: { opportunity_id: string };
};

/** Throws unless this account may accept the proposal now, on the terms that the request states. */
export async function acceptable(request: Acceptance, context: BuyerCall): Promise<Proposal> {
  const proposal = await committed(request.proposal_id, context);
  const isFor = proposal.account
    ? (await partyTo(proposal, context)).scope === context.account.scope
    : isSameBrand(proposal.brand, context.account.brand);
  if (!isFor) refuse('PROPOSAL_NOT_FOUND', 'This account has no such proposal.', field);

  const { total_budget: total } = proposal.view.commercial_terms;
  const { total_budget: stated = total, opportunity } = request;
  if (stated?.amount !== total?.amount || stated?.currency !== total?.currency) {
    refuse(
      'TERMS_REJECTED',
      `The proposal is for ${total?.amount} ${total?.currency}. Refine it to change that.`,
      'total_budget',
    );
  }
  if (
    opportunity &&
    opportunity.opportunity_id !== (proposal.opportunityId ?? opportunity.opportunity_id)
  ) {
    refuse(
      'INVALID_REQUEST',
      'The proposal belongs to another opportunity.',
      'opportunity.opportunity_id',
    );
  }
  return { ...proposal, opportunityId: proposal.opportunityId ?? opportunity?.opportunity_id };
}

async function committed(id: string, context: BuyerCall): Promise<Proposal> {
  const stored = await getProposal(context, id, field);
  if (stored.state === 'draft')
    refuse('PROPOSAL_NOT_COMMITTED', 'Finalize it with refine_proposals first.', field);
  if (stored.state !== 'committed')
    refuse('INVALID_STATE', `The proposal is already ${stored.state}.`, field);
  if (stored.proposal.view.expires_at <= now())
    refuse('PROPOSAL_EXPIRED', 'The proposal has expired.', field);
  return stored.proposal;
}

/** Prices that were quoted to a brand alone hold only for an account that has the same ones. */
async function offerUnder(proposal: Proposal, context: BuyerCall): Promise<Offer> {
  const { rules } = context.services;
  const offer = await rules.offerFor(context);
  for (const { productId, pricing } of proposal.account ? [] : proposal.commitment.prices) {
    const own = offer.findProduct(productId)?.pricing_options ?? [];
    if (own.some((each) => isDeepStrictEqual(JSON.parse(JSON.stringify(each)), pricing))) continue;
    refuse(
      'REQUOTE_REQUIRED',
      'This account has other prices. Request proposals with the account.',
      field,
    );
  }
  return atAgreedPrices(offer, proposal.commitment);
}

function acceptedAs({ view, opportunityId }: Proposal, media_buy_id: string): AcceptedProposal {
  const { expires_at: _expiry, ...terms } = view;
  return {
    ...terms,
    proposal_status: 'accepted',
    media_buy_id,
    accepted_at: now(),
    opportunity_id: opportunityId,
  };
}

/** Of two calls that accept or decline at once, only one gets past this. */
async function consume(proposal: Proposal, mediaBuyId: string, context: BuyerCall): Promise<void> {
  const { proposal_id } = proposal.view;
  await lockProposals(context);
  await committed(proposal_id, context);
  await markAccepted(context, { proposal_id, media_buy_id: mediaBuyId });
}

/** The buy that a proposal for a new one makes. `rest` has what the proposal does not settle. */
export async function planAcceptance(
  proposal: Proposal,
  rest: Omit<BuyOrder, 'brand' | 'start_time' | 'end_time' | 'packages'>,
  call: BuyerCall,
): Promise<PlannedOrder> {
  const { account } = call;
  const { commitment, brand, heldFrom, view } = proposal;
  const order =
    commitment.order ??
    refuse('INVALID_REQUEST', 'This proposal changes a buy. Use accept_proposal.', field);
  call.services.rules.checkAccountStatus(account, 'create_media_buy');
  const customer = { account, call, offer: await offerUnder(proposal, call) };
  const whole = { ...rest, ...order, start_time: startOf(order), brand };
  const buy = planBuy(whole, customer, 'purchases');
  buy.accepted = acceptedAs(proposal, buy.id);
  // It starts a little later than was held, which must not make it too dense for its place.
  if (heldFrom && heldFrom < buy.flight.start && whole.start_time === 'asap')
    for (const line of buy.lines) line.due = { until: heldFrom, impressions: 0 };
  return { buy, replaces: view.proposal_id, onTaken: () => consume(proposal, buy.id, call) };
}

/** The change that a proposal for a running buy makes. */
export async function planAmendment(proposal: Proposal, settings: BuySettings, call: BuyerCall) {
  const agreed = proposal.commitment.change!;
  const accepted = acceptedAs(proposal, agreed.media_buy_id);
  return {
    change: { ...settings, ...agreed, accepted, isAmendment: true } satisfies Change,
    offer: await offerUnder(proposal, call),
    replaces: accepted.proposal_id,
    onTaken: () => consume(proposal, agreed.media_buy_id, call),
  };
}

export function askedStart({ start_time }: CreateMediaBuyRequest): string {
  return start_time === 'asap' ? 'asap' : toUtc(start_time, 'start_time');
}

/** `create_media_buy` repeats the flight, which must then be the proposal's. */
export async function planProposal(
  request: CreateMediaBuyRequest,
  context: BuyerCall,
): Promise<PlannedOrder> {
  const proposal = await acceptable({ ...request, proposal_id: request.proposal_id! }, context);
  refuseAny(request, ['packages', 'bidding', 'pacing']);
  const terms = proposal.view.commercial_terms;
  const differences = {
    start_time: startOf({ start_time: askedStart(request) }) !== startOf(terms),
    end_time: toUtc(request.end_time, 'end_time') !== terms.end_time,
    brand: !isSameBrand(request.brand, terms.brand),
  };
  const [key] = Object.entries(differences).find(([, differs]) => differs) ?? [];
  if (key)
    refuse('TERMS_REJECTED', 'This differs from the proposal. Refine it to change that.', key);
  return planAcceptance(proposal, request, context);
}
