import { sentWebhooks } from '../../../runtime/webhooks/log.js';
import type { Seller } from '../../model/services.js';
import { label, time } from '../../operator/words.js';
import { mistakeInSignals, signalsPath } from '../../signals/catalogue.js';
import { listActions } from '../../staff/record.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import { action, type Content, link, notice, pill, section, small, table } from '../parts.js';
import { buyerLink, buyPath, moreLink } from './shared.js';

export async function statusPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const { problem } = seller.services.catalogue;
  const inSignals = seller.services.signals && mistakeInSignals(signalsPath(seller.env));
  const entries = await seller.outbox.list({ limit: PAGE_SIZE });
  const behind = table(
    entries,
    {
      What: ({ kind, key }) =>
        kind === 'ad_server_order' ? link(buyPath(key), 'An order for the ad server') : label(kind),
      Buyer: ({ caller }) => caller && buyerLink(caller),
      State: ({ status, error }) => [
        status === 'refused' ? SENT.given_up : error ? SENT.retrying : pill('Queued', 'plain'),
        small(error),
      ],
      '#Since': ({ since }) => time(since),
    },
    'Everything is in step.',
  );
  const retry = action({
    label: 'Send all again',
    command: ['push'],
    question: 'Send all of these again now?',
    consequence: 'Those that were given up are tried again too.',
    done: 'Queued all that was behind.',
  });
  const mistake = problem && `The catalogue file has had a mistake since ${time(problem.since)}.`;
  return show(c, {
    title: 'Status',
    content: [
      problem && notice(`${mistake} Buyers see the last good one.\n${problem.text}`, 'bad'),
      inSignals &&
        notice(
          `The signals file has a mistake. Buyers see the last good one.\n${inSignals}`,
          'bad',
        ),
      section('Not yet sent', behind, entries.length > 0 && retry),
      section('Newest messages to buyers', await sentTable(seller, {})),
    ],
  });
}

const SENT = {
  delivered: pill('Delivered', 'good'),
  retrying: pill('Being tried', 'warn'),
  given_up: pill('Given up', 'bad'),
};

export async function sentTable(
  seller: Seller,
  filter: { callerId?: string; subject?: string },
): Promise<Content> {
  return table(
    await sentWebhooks(seller, { ...filter, limit: PAGE_SIZE }),
    {
      When: ({ at }) => time(at),
      About: ({ type, subject }) => {
        const [what = '', how] = type.split(' ').map(label);
        const isOfAnotherPage = subject.startsWith('mb_') && subject !== filter.subject;
        return [isOfAnotherPage ? link(buyPath(subject), what) : what, small(how)];
      },
      To: ({ callerId, host }) => [buyerLink(callerId), small(host)],
      Outcome: ({ status, answer }) => [SENT[status], status !== 'delivered' && small(answer)],
    },
    'None was sent in the last 30 days.',
  );
}

export async function activityPage(c: Visit): Promise<Response> {
  const actions = await listActions(c.var.seller.db, PAGE_SIZE, c.req.query('after'));
  const outcomes = {
    done: pill('Done', 'good'),
    failed: pill('Not done', 'bad'),
    begun: pill('Unfinished', 'warn'),
  };
  const list = table(
    actions,
    {
      When: ({ at }) => time(at),
      Who: ({ staff }) => staff,
      What: ({ note, command }) => (note ? [note, small(command)] : command),
      Outcome: ({ outcome }) => outcomes[outcome],
    },
    'Nothing yet. What anyone does here, or with the operator’s commands, is listed by name.',
  );
  const older = moreLink(c, actions[PAGE_SIZE - 1]?.id, 'Older actions');
  return show(c, { title: 'Activity', content: section('Newest first', [list, older]) });
}
