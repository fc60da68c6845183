import { brandListing } from '../../accounts/brand-json.js';
import { ACCOUNT_TRANSITIONS } from '../../accounts/status.js';
import { TERMS } from '../../accounts/terms.js';
import type { Account } from '../../model/account.js';
import { LISTINGS } from '../../operator/describe.js';
import { readAnyAccount } from '../../operator/interventions.js';
import { accountVersion } from '../../operator/versions.js';
import { label } from '../../operator/words.js';
import type { AccountStatus } from '../../spec/index.js';
import { show, type Visit } from '../layout.js';
import {
  action,
  type Content,
  facts,
  link,
  notice,
  reasonField,
  section,
  small,
} from '../parts.js';
import { buyerLink, statusPill } from './shared.js';

export const accountPath = (id: string) => `/accounts/${encodeURIComponent(id)}`;

export function accountCell({ id, brand, sandbox }: Account): Content {
  return [link(accountPath(id), brand.domain), small(sandbox ? 'Test account' : brand.brand_id)];
}

const MOVES: Partial<Record<AccountStatus, [verb: string, consequence: string]>> = {
  active: ['Activate', 'The buyer can book for this brand, on the terms that are shown.'],
  rejected: ['Decline', 'The account can never buy. This cannot be undone.'],
  payment_required: ['Ask for payment', 'What it has bought runs on, and it can buy no more.'],
  suspended: ['Suspend', 'All that the buyer has running for this brand is paused.'],
  closed: ['Close', 'What it has running stops for good. The brand’s other accounts stay.'],
};

export async function accountPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const account = await readAnyAccount(seller, c.req.param('id')!);
  const { id, status, brand, paymentTerms, requestedTerms } = account;
  const listing = status === 'pending_approval' && (await brandListing(seller, account));
  const details = facts({
    Buyer: buyerLink(account.callerId),
    Agency: [
      account.operator,
      small(account.operatorVerified ? 'Vouched for' : 'As the buyer claims'),
    ],
    'Invoices go to': [label(account.billing), small(account.billingEntity?.legal_name)],
    'Payment terms': paymentTerms && label(paymentTerms),
    'Terms asked for': requestedTerms && label(requestedTerms),
    Currency: account.currency,
  });
  const actions = ACCOUNT_TRANSITIONS[status].map((next) => {
    const [verb, consequence] = MOVES[next]!;
    const isActivation = next === 'active';
    return action({
      label: verb,
      look: isActivation ? 'main' : next === 'payment_required' ? undefined : 'bad',
      command: isActivation ? ['account', id, next] : ['account', id, next, reasonField],
      question: `${verb}${verb.includes(' ') ? ' from' : ''} ${brand.domain}?`,
      consequence,
      next: listing ? '/' : undefined,
      seen: accountVersion(account),
    });
  });
  const grant = action({
    label: 'Set payment terms',
    command: [
      'terms',
      id,
      {
        label: 'Terms',
        hint: 'Such as prepay, or net_30.',
        value: requestedTerms,
        choices: [...TERMS],
      },
    ],
    question: `Which terms does ${brand.domain} get?`,
    consequence: 'The buyer sees them on its account.',
    done: `Set the payment terms of ${brand.domain}.`,
    seen: accountVersion(account),
  });
  return show(c, {
    title: brand.domain,
    subtitle: [statusPill(status), account.sandbox ? 'Test account ' : 'Account ', id],
    actions,
    content: [
      listing && notice(LISTINGS[listing], listing === 'listed' ? 'good' : 'warn'),
      section('Details', details, status === 'active' && grant),
    ],
  });
}
