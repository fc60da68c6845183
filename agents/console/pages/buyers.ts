import type { Buyer } from '../../../runtime/buyers/types.js';
import { refuse } from '../../base/errors.js';
import { creditOf } from '../../ledger/credit.js';
import { buyerVersion, subjectVersion } from '../../operator/versions.js';
import { listAccounts } from '../../operator/waiting.js';
import { money } from '../../operator/words.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import {
  action,
  type Action,
  type Content,
  facts,
  linkButton,
  pathTo,
  row,
  section,
  table,
} from '../parts.js';
import { accountCell } from './account.js';
import { buyerLink, moreLink, statusPill } from './shared.js';

const statusOf = ({ isSuspended, isRevoked }: Buyer) =>
  statusPill(isSuspended ? 'suspended' : isRevoked ? 'revoked' : 'active');
const agenciesOf = ({ operators }: Buyer) =>
  operators.map((each) => (each === '*' ? 'Any agency' : each)).join(', ') || 'None yet';

function linked(buyer: string, subject: string): Content {
  const unlink = action({
    label: 'Unlink',
    command: ['buyer unlink', subject],
    question: `Unlink ${subject}?`,
    consequence: 'They can no longer buy, or see this buyer’s campaigns.',
    done: `Unlinked ${subject}.`,
    seen: subjectVersion(buyer),
  });
  return row(subject, unlink);
}

const NEW_KEY = 'The key is shown once. Pass it on by a safe way.';

export async function buyersPage(c: Visit): Promise<Response> {
  const list = table(
    await c.var.seller.buyers.list(),
    {
      Buyer: ({ id }) => buyerLink(id),
      Status: statusOf,
      'Vouched for': agenciesOf,
      '#Keys': ({ keys }) => keys,
    },
    'No buyers yet. Add one, and give it the key that you are shown.',
  );
  return show(c, {
    title: 'Buyers',
    actions: action({
      label: 'Add a buyer',
      look: 'main',
      command: ['buyer add', { label: 'Name', hint: 'One word, such as acme.' }],
      question: 'Add a buyer?',
      consequence: NEW_KEY,
      seen: buyerVersion(undefined, []),
    }),
    content: section('All buyers', list),
  });
}

export async function buyerPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const name = c.req.param('name')!;
  const buyer = await seller.buyers.find(name);
  const accounts = await listAccounts(seller, {
    callerId: name,
    after: c.req.query('after'),
    limit: PAGE_SIZE,
  });
  // A project's own `authenticate` may name buyers of which there is no record.
  if (!buyer && accounts.length === 0) refuse('REFERENCE_NOT_FOUND', 'There is no such buyer.');
  const sellsMedia = seller.services.kinds.includes('seller');
  const credit = await creditOf(seller, name);
  const seen = buyerVersion(buyer, credit);
  const ask = (given: Omit<Action, 'question'>) => {
    const question = `${given.label}${given.label.includes(' ') ? ' for' : ''} ${name}?`;
    return action({ question, seen, ...given });
  };
  const currency = { label: 'Currency', hint: 'Such as USD.', value: credit[0]?.currency };

  const access = section(
    'Access',
    facts({
      Keys: String(buyer?.keys ?? 0),
      'Agencies vouched for': buyer && agenciesOf(buyer),
      'Linked people': buyer?.subjects.length
        ? buyer.subjects.map((each) => linked(name, each))
        : 'None',
    }),
    [
      ask({ label: 'Add a key', command: ['buyer add', name], consequence: NEW_KEY }),
      ask({
        label: 'Vouch for an agency',
        command: ['buyer allow', name, { label: 'The agency’s domain', hint: 'Or * for any.' }],
        consequence: 'Its accounts through that agency become active without a review.',
      }),
      ask({
        label: 'Revoke access',
        look: 'bad',
        command: ['buyer revoke', name],
        consequence:
          'Its keys stop working for good. What it has running goes on, unless you suspend it.',
        done: `Revoked the access of ${name}.`,
      }),
    ],
  );
  const limits = table(
    credit,
    {
      Currency: (each) => each.currency,
      '#Limit': (each) => (each.limit === undefined ? 'None' : money(each.limit, each.currency)),
      '#Committed': (each) => money(each.committed, each.currency),
      '#Paid': (each) => money(each.paid, each.currency),
      '#Left': (each) => (each.left === undefined ? 'No limit' : money(each.left, each.currency)),
    },
    'No limit is set, so it can book any amount.',
  );
  const creditActions = [
    ask({
      label: 'Set a limit',
      command: [
        'buyer credit',
        name,
        { label: 'Amount', hint: 'Such as 20000, or none.' },
        currency,
      ],
      consequence: 'This is the most that it may have committed and not yet paid.',
    }),
    ask({
      label: 'Record a payment',
      command: ['buyer paid', name, { label: 'Amount', hint: 'Such as 1250.50.' }, currency],
      consequence: 'That much of its credit is free again.',
    }),
  ];
  const accountList = table(
    accounts,
    {
      Brand: accountCell,
      Agency: (each) => each.operator,
      Status: (each) => statusPill(each.status),
    },
    'None yet. A buyer opens one for each brand that it buys for.',
  );
  const standing = buyer?.isSuspended
    ? ask({
        label: 'Activate',
        look: 'main',
        command: ['buyer activate', name],
        consequence: 'It can call and buy again.',
      })
    : ask({
        label: 'Suspend',
        look: 'bad',
        command: ['buyer suspend', name],
        consequence: 'Its calls are refused, and all that it has running is paused.',
      });
  return show(c, {
    title: name,
    subtitle: [buyer && statusOf(buyer), 'A buyer'],
    actions: [sellsMedia && linkButton(pathTo('/buys', { q: name }), 'See its buys'), standing],
    content: [
      access,
      section('Credit', limits, creditActions),
      section('Accounts', [accountList, moreLink(c, accounts[PAGE_SIZE - 1]?.id)]),
    ],
  });
}
