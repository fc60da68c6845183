// What several pages say about buys, buyers and months.
import { addMonths } from '../../base/calendar.js';
import { flightOf, type Line, type MediaBuy } from '../../model/buy.js';
import type { Seller } from '../../model/services.js';
import { firstDayOf } from '../../operator/calendar.js';
import { productName } from '../../operator/describe.js';
import {
  count,
  label,
  money,
  period,
  rateOf,
  targetingOf,
  time,
  titleOf,
} from '../../operator/words.js';
import type { Visit } from '../layout.js';
import {
  type Content,
  lines,
  link,
  linkButton,
  pathTo,
  pill,
  row,
  small,
  type Tone,
} from '../parts.js';

const TONES: Record<string, Tone> = {
  active: 'good',
  live: 'good',
  activating: 'warn',
  deactivating: 'warn',
  pending_creatives: 'warn',
  pending_approval: 'warn',
  payment_required: 'warn',
  paused: 'warn',
  suspended: 'bad',
  revoked: 'bad',
};

export const statusPill = (status: string) => pill(label(status), TONES[status] ?? 'plain');
export const buyerLink = (name: string) => link(`/buyers/${encodeURIComponent(name)}`, name);
export const buyPath = (id: string) => `/buys/${encodeURIComponent(id)}`;

export const flightTimes = ({ flight }: MediaBuy) =>
  lines([time(flight.start), `to ${time(flight.end)}`]);

export function buyCell(buy: MediaBuy, path = buyPath(buy.id)): Content {
  const details = [buy.name?.trim() && buy.brand.domain, buy.poNumber, buy.sandbox && 'Test'];
  return [link(path, titleOf(buy)), small(details.filter(Boolean).join(' · '))];
}

export function packageColumns(seller: Seller, buy: MediaBuy) {
  return {
    Package: ({ package: item }: Line) => [
      productName(seller, item.product_id),
      ' ',
      item.canceled ? pill('Canceled', 'plain') : item.paused && pill('Paused', 'warn'),
      targetingOf(item.targeting_overlay).map(small),
    ],
    Dates: (line: Line) => period(flightOf(line, buy)),
    '#Rate': rateOf,
    '#Budget': ({ package: { budget, impressions }, dailyBudgetCap: cap }: Line) => [
      money(budget, buy.currency),
      impressions !== undefined && small(`for ${count(impressions)} impressions`),
      cap !== undefined && small(`at most ${money(cap, buy.currency)} a day`),
    ],
  };
}

export function moreLink(c: Visit, after: string | false | undefined, text = 'Show more') {
  return after && row(linkButton(pathTo(c.req.path, { ...c.req.query(), after }), text));
}

const monthNames = new Intl.DateTimeFormat('en', {
  month: 'long',
  year: 'numeric',
  timeZone: 'UTC',
});

/** The month that the page's address names, or this one, with links to its neighbours. */
export function monthOf(c: Visit) {
  const first = firstDayOf(c.req.query('month'));
  const to = (monthsLater: number) =>
    `${c.req.path}?month=${addMonths(first, monthsLater).slice(0, 7)}`;
  return {
    month: first.slice(0, 7),
    name: monthNames.format(new Date(first)),
    links: [linkButton(to(-1), '← Earlier'), linkButton(to(1), 'Later →')],
  };
}
