// Payment terms are a loan, so they are the seller's to grant.
import { problem, type Problem } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';
import type { PaymentTerms } from '../spec/index.js';
import { brandTerms } from './brand.js';

/** Shortest first. */
export const TERMS: PaymentTerms[] = ['prepay', 'net_15', 'net_30', 'net_45', 'net_60', 'net_90'];
const USUAL_TERMS: PaymentTerms[] = ['prepay', 'net_15', 'net_30'];

export async function termsProblem(
  terms: PaymentTerms | undefined,
  account: Account,
  seller: Seller,
): Promise<Problem | undefined> {
  if (!terms || terms === account.paymentTerms) return undefined;
  const choices = await choicesOf(account, seller);
  if (choices.includes(terms)) return undefined;
  const message = `Only our staff can grant ${terms}. You may choose: ${choices.join(', ') || 'none'}.`;
  return problem('PAYMENT_TERMS_NOT_SUPPORTED', message, 'payment_terms');
}

async function choicesOf(account: Account, { db, services }: Seller): Promise<PaymentTerms[]> {
  const { grantedTerms, status, sandbox, standsAlone } = account;
  // A waiting account may ask for any, since the staff will see them.
  if (status === 'pending_approval' && !grantedTerms) return TERMS;
  const isPretend = !services.isLive || sandbox;
  const offered = isPretend ? TERMS : (services.supported.paymentTerms ?? USUAL_TERMS);
  if (grantedTerms) return upTo([grantedTerms], [...new Set([...offered, grantedTerms])]);
  // A new spelling of the brand must not undo what the staff decided.
  return upTo(standsAlone ? [] : await brandTerms(db, account), offered);
}

function upTo(limits: PaymentTerms[], choices: readonly PaymentTerms[]): PaymentTerms[] {
  return choices.filter((each) =>
    limits.every((limit) => TERMS.indexOf(each) <= TERMS.indexOf(limit)),
  );
}
