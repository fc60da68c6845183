import { html } from 'hono/html';
import { isSimulated } from '../../ad-server/choose.js';
import { DAY_MS } from '../../base/calendar.js';
import { sum } from '../../base/numbers.js';
import { readHistory } from '../../buys/history.js';
import { hasEnded } from '../../buys/status.js';
import { expectedShare } from '../../delivery/flags.js';
import { flightOf, type Line, type MediaBuy, openLines, totalBudget } from '../../model/buy.js';
import { totalFees } from '../../model/fees.js';
import type { Seller } from '../../model/services.js';
import { describeChange, describeFlag } from '../../operator/describe.js';
import { readAnyBuy } from '../../operator/interventions.js';
import { calendarDay, count, label, money, time, titleOf } from '../../operator/words.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import {
  action,
  type Content,
  empty,
  facts,
  link,
  notice,
  pill,
  reasonField,
  section,
  small,
  table,
} from '../parts.js';
import { accountPath } from './account.js';
import { withDelivery } from './buys.js';
import { pacingChart, type Point } from './chart.js';
import { buyerLink, flightTimes, packageColumns, statusPill } from './shared.js';
import { sentTable } from './status.js';

type Delivered = Awaited<ReturnType<typeof withDelivery>>;

export async function buyPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const delivered = await withDelivery(seller, await readAnyBuy(seller, c.req.param('id')!));
  const { buy, known, spent, flags } = delivered;
  const inCurrency = (amount: number) => money(amount, buy.currency);
  const fees = totalFees(buy);

  const summary = facts({
    Buyer: buyerLink(buy.callerId),
    Account: link(accountPath(buy.accountId), buy.brand.domain),
    Budget: inCurrency(totalBudget(buy)),
    Spent: spent === undefined ? 'Not known yet' : inCurrency(spent),
    'Cancellation fees': fees > 0 && inCurrency(fees),
    'PO number': buy.poNumber,
    Runs: flightTimes(buy),
    'Ad server': await adServerState(seller, buy),
    'Why it stopped': buy.cancellation?.reason ?? buy.rejectionReason ?? buy.sellerPause?.reason,
  });
  const packages = table(buy.lines, {
    ...packageColumns(seller, buy),
    '#Spent': ({ package: { package_id } }: Line) => {
      const figures = known.get(package_id);
      if (!figures) return 'Not known';
      const { spend, impressions, finalizedAt } = figures;
      return [
        inCurrency(spend),
        small(`${count(impressions)} impressions${finalizedAt ? ', final' : ''}`),
      ];
    },
  });
  const history = table(await readHistory(seller.db, buy, PAGE_SIZE), {
    When: ({ timestamp }) => time(timestamp),
    Who: ({ by, actor, approvedBy }) => [
      by ?? (actor === 'seller' ? 'Automatic' : actor),
      small(approvedBy && `Approved by ${approvedBy}`),
    ],
    What: (entry) => [
      label(entry.action),
      small(entry.reason),
      entry.revision > 1 && entry.changes?.map((each) => small(describeChange(seller, buy, each))),
    ],
  });
  return show(c, {
    title: titleOf(buy),
    subtitle: [statusPill(buy.status), buy.sandbox && pill('Test account', 'plain'), buy.id],
    actions: actionsOn(seller, buy),
    content: [
      flags.map((flag) => notice(describeFlag(seller, buy, flag), 'bad')),
      section('Summary', summary),
      section('Delivery', deliveryOf(delivered)),
      section('Packages', packages),
      section('History', history),
      section(
        'Messages to the buyer',
        await sentTable(seller, { callerId: buy.callerId, subject: buy.id }),
      ),
    ],
  });
}

async function adServerState(seller: Seller, buy: MediaBuy): Promise<Content> {
  if (isSimulated(buy, seller)) return [pill('Simulated', 'plain'), small('No ad is served.')];
  const entry = await seller.outbox.get('ad_server_order', buy.id);
  if (!entry || entry.status === 'sent') return pill('In step', 'good');
  const state = entry.status === 'refused' ? pill('Refused', 'bad') : pill('Behind', 'warn');
  return [state, small(`Since ${time(entry.since)}`), small(entry.error)];
}

function deliveryOf({ buy, known }: Delivered): Content {
  const all = [...known.values()];
  const byDate = new Map<string, { impressions: number; spend: number }[]>();
  for (const each of all.flatMap(({ days }) => days))
    byDate.set(each.date, [...(byDate.get(each.date) ?? []), each]);
  if (byDate.size === 0) return empty('The ad server has reported no daily figures.');

  const days = [...byDate.keys()].sort().map((date) => ({
    date,
    spend: sum(byDate.get(date)!, (each) => each.spend),
    impressions: sum(byDate.get(date)!, (each) => each.impressions),
  }));
  const asOf = Math.max(...all.map((each) => Date.parse(each.asOf)));
  let total = 0;
  const spent = days.map(({ date, spend }): Point => [
    Math.min(Date.parse(date) + DAY_MS, asOf),
    (total += spend),
  ]);
  // An even pace bends only where a package starts or ends.
  const open = openLines(buy);
  const bends = new Set(open.flatMap((line) => Object.values<string>({ ...flightOf(line, buy) })));
  const dueAt = (when: string) =>
    sum(open, (line) => line.package.budget * expectedShare(line, buy, when));
  const pace = [...bends].sort().map((when): Point => [Date.parse(when), dueAt(when)]);
  const byDay = table(days, {
    Day: ({ date }) => calendarDay(date),
    '#Impressions': ({ impressions }) => count(impressions),
    '#Spent': ({ spend }) => money(spend, buy.currency),
  });
  return [
    pacingChart({ flight: buy.flight, currency: buy.currency, spent, pace }),
    html`<details>
      <summary>Day by day, as of ${time(asOf)}</summary>
      ${byDay}
    </details>`,
  ];
}

function actionsOn(seller: Seller, buy: MediaBuy): Content {
  const seen = String(buy.revision);
  const title = `“${titleOf(buy)}”`;
  const resend = action({
    label: 'Send to the ad server',
    command: ['push', buy.id],
    question: 'Send the order again?',
    consequence: 'The ad server is brought back to what was booked.',
    done: `Queued ${title} for the ad server.`,
  });
  const hold = buy.sellerPause
    ? action({
        label: 'Resume',
        command: ['resume', buy.id],
        question: 'Resume this buy?',
        consequence: 'It delivers again, unless the buyer has paused it too.',
        done: `Resumed ${title}.`,
        seen,
      })
    : action({
        label: 'Pause',
        command: ['pause', buy.id, reasonField],
        question: 'Pause this buy?',
        consequence: 'It stops delivering until you resume it.',
        done: `Paused ${title}.`,
        seen,
      });
  const cancel = action({
    label: 'Cancel the buy',
    look: 'bad',
    command: ['cancel', buy.id, reasonField],
    question: 'Cancel this buy?',
    consequence: 'It stops for good. This cannot be undone.',
    done: `Canceled ${title}.`,
    seen,
  });
  return [!isSimulated(buy, seller) && resend, !hasEnded(buy) && [hold, cancel]];
}
