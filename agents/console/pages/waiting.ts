import { listApprovals } from '../../buys/approvals.js';
import { totalBudget } from '../../model/buy.js';
import { heldCreatives } from '../../operator/held-creatives.js';
import { subjectVersion } from '../../operator/versions.js';
import { listAccounts } from '../../operator/waiting.js';
import { money, period, time } from '../../operator/words.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import {
  action,
  type Content,
  empty,
  link,
  pathTo,
  pill,
  row,
  section,
  small,
  table,
} from '../parts.js';
import { accountCell } from './account.js';
import { flaggedBuys } from './buys.js';
import { buyCell, buyerLink } from './shared.js';

export async function waitingPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const orders = await listApprovals(seller.db, PAGE_SIZE);
  const creatives = await heldCreatives(seller, PAGE_SIZE);
  const accounts = await listAccounts(seller, { status: 'pending_approval', limit: PAGE_SIZE });
  const subjects = (await seller.buyers.waitingSubjects()).slice(0, PAGE_SIZE);
  const names = subjects.length > 0 ? (await seller.buyers.list()).map(({ id }) => id) : [];

  const queues = [
    queue('Orders and changes', orders, {
      Order: ({ buy, taskId }) => buyCell(buy, `/orders/${encodeURIComponent(taskId)}`),
      Kind: ({ before }) => pill(before ? 'Change' : 'New order', 'plain'),
      Buyer: ({ buy }) => buyerLink(buy.callerId),
      Dates: ({ buy }) => period(buy.flight),
      '#Budget': ({ buy }) => money(totalBudget(buy), buy.currency),
      '#Received': ({ createdAt }) => time(createdAt),
    }),
    queue('Creatives', creatives, {
      Creative: ({ owner: { scope }, creative: { asset } }) =>
        link(pathTo('/creative', { scope, id: asset.creative_id }), asset.name.trim() || 'Unnamed'),
      Buyer: ({ owner }) => buyerLink(owner.callerId),
      '#Received': ({ creative }) => time(creative.updatedAt),
    }),
    queue('New accounts', accounts, {
      Brand: accountCell,
      Agency: ({ operator }) => operator,
      Buyer: ({ callerId }) => buyerLink(callerId),
    }),
    queue('People who signed in to buy', subjects, {
      Person: ({ subject, label }) => [subject, small(label && `Says: ${label}`)],
      'First seen': ({ firstSeenAt }) => time(firstSeenAt),
      Actions: ({ subject }) => subjectActions(subject, names),
    }),
  ];
  const nothing = empty('Nothing is waiting. Whatever needs your decision will appear here.');
  return show(c, {
    title: 'Waiting for you',
    content: [
      queues.some(Boolean) ? queues : section('All done', nothing),
      await flaggedBuys(seller),
    ],
  });
}

function queue<Row>(title: string, rows: Row[], columns: Record<string, (row: Row) => Content>) {
  const more = rows.length === PAGE_SIZE && small('More may appear as you decide these.');
  return rows.length > 0 && section(title, [table(rows, columns), more]);
}

function subjectActions(subject: string, choices: string[]): Content {
  return row(
    action({
      label: 'Link to a buyer',
      command: [
        'buyer link',
        { label: 'Buyer', hint: 'A new name makes a new buyer.', choices },
        subject,
      ],
      question: `Who does ${subject} buy for?`,
      consequence: 'They will see all of that buyer’s campaigns, and can spend its money.',
      seen: subjectVersion(),
    }),
    action({
      label: 'Dismiss',
      command: ['buyer unlink', subject],
      question: `Dismiss ${subject}?`,
      consequence: 'They can still search your products, and cannot buy.',
      seen: subjectVersion(),
      done: `Dismissed ${subject}.`,
    }),
  );
}
