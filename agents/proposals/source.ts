import type { AdcpContext } from 'adcp-codegen/runtime';
import { brandKeyOf } from '../accounts/identity.js';
import { refuse } from '../base/errors.js';
import { offerTo } from '../buys/prices.js';
import { findBuy, readerFor } from '../buys/store.js';
import type { Negotiation, Proposal } from '../model/proposal.js';
import { partyTo } from './party.js';
import type { Desk } from './quote.js';
import { getProposal } from './store.js';

/** A proposal that a refinement names. An accepted one has only its buy. */
export interface Source {
  id: string;
  proposal?: Proposal;
  desk: Desk;
}

export async function openDesk(negotiation: Negotiation, context: AdcpContext): Promise<Desk> {
  const account = await partyTo(negotiation, context);
  const { rules } = context.services;
  if (negotiation.account) rules.checkAccountStatus(account, 'request_proposals');
  return { negotiation, account, call: context, offer: await offerTo(account, context) };
}

export async function openSource(id: string, field: string, context: AdcpContext): Promise<Source> {
  const stored = await getProposal(context, id, field);
  if (stored.state === 'declined') refuse('INVALID_STATE', 'The proposal was declined.', field);
  const proposal = stored.state === 'accepted' ? undefined : stored.proposal;
  const mediaBuyId =
    stored.state === 'accepted' ? stored.mediaBuyId : stored.proposal.view.media_buy_id;
  const buy = mediaBuyId
    ? await findBuy(readerFor(context, context.caller.id), mediaBuyId)
    : undefined;

  if (proposal) {
    const { account, brand, brief, criteria, opportunityId } = proposal;
    const desk = await openDesk({ account, brand, brief, criteria, opportunityId }, context);
    return { id, proposal, desk: { ...desk, buy } };
  }
  if (buy?.accepted?.proposal_id !== id) {
    refuse(
      'INVALID_STATE',
      "The order is not booked, or its terms have changed since. Use the buy's accepted_proposal_id.",
      field,
    );
  }
  const negotiation = {
    account: { account_id: buy.accountId },
    brand: brandKeyOf(buy.brand),
    brief: '',
    criteria: {},
    opportunityId: buy.accepted.opportunity_id,
  };
  return { id, desk: { ...(await openDesk(negotiation, context)), buy } };
}
