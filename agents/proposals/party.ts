import type { AdcpContext } from 'adcp-codegen/runtime';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { Offer } from '../model/catalogue.js';
import type { Commitment, Negotiation } from '../model/proposal.js';

/** The account that a proposal is priced for. A brand by itself is priced as buying for itself. */
export async function accountFor(
  { account, brand }: Pick<Negotiation, 'account' | 'brand'>,
  context: AdcpContext,
): Promise<Account> {
  const { rules } = context.services;
  const reference = account ?? { brand, operator: brand.domain };
  const found =
    (await rules.lookUpAccount(reference, context)) ?? rules.newAccount(reference, context);
  return found ?? refuse('ACCOUNT_NOT_FOUND', 'There is no such account.', 'account');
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
