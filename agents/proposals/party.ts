import type { AdcpContext } from 'adcp-codegen/runtime';
import { accountFor, startingStatus } from '../accounts/admission.js';
import { brandStatuses } from '../accounts/brand.js';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { Offer } from '../model/catalogue.js';
import type { Commitment, Negotiation } from '../model/proposal.js';

/** The account that a proposal is priced for. A brand by itself is priced as buying for itself. */
export async function partyTo(
  { account: named, brand }: Pick<Negotiation, 'account' | 'brand'>,
  context: AdcpContext,
): Promise<Account> {
  const { account } =
    (await accountFor(named ?? { brand, operator: brand.domain }, context)) ??
    refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'account');
  if (named || account.status !== 'pending_approval') return account;

  // Any account of the brand may accept it, so it has the standing of one that would not wait.
  const operatorVerified =
    context.buyers.isVouchedFor(account.callerId) ||
    (await brandStatuses(context.db, account)).has('active');
  const status = await startingStatus(context, { ...account, status: 'active', operatorVerified });
  return { ...account, status };
}

export function atAgreedPrices(offer: Offer, { prices }: Commitment): Offer {
  return {
    ...offer,
    agreedPrice: (productId, optionId) =>
      prices.find(
        (each) => each.productId === productId && each.pricing.pricing_option_id === optionId,
      )?.pricing,
  };
}
