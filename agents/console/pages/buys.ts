import { html } from 'hono/html';
import { readBuy } from '../../buys/store.js';
import { flaggedDelivery, knownDelivery } from '../../delivery/known.js';
import { sumMoney } from '../../base/money.js';
import { type MediaBuy, totalBudget } from '../../model/buy.js';
import type { Seller } from '../../model/services.js';
import { describeFlag } from '../../operator/describe.js';
import { findBuys } from '../../operator/find-buys.js';
import { label, money, period } from '../../operator/words.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import { type Content, pill, section, small, table } from '../parts.js';
import { buyCell, buyerLink, moreLink, statusPill } from './shared.js';

export async function buysPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const { q: text = '', after: before } = c.req.query();
  const { buys, next } = await findBuys(seller, { text, before, limit: PAGE_SIZE });
  const rows = await Promise.all(buys.map((buy) => withDelivery(seller, buy)));
  const hint = 'Name, brand, buyer, PO number or id';
  const list = table(
    rows,
    {
      Buy: ({ buy }) => buyCell(buy),
      Buyer: ({ buy }) => buyerLink(buy.callerId),
      Status: ({ buy, flags }) => [
        statusPill(buy.status),
        [...new Set(flags.map(({ flag }) => label(flag)))].map((text) => pill(text, 'bad')),
      ],
      Dates: ({ buy }) => period(buy.flight),
      '#Spent': ({ buy, spent }) =>
        spent === undefined ? 'Not known' : money(spent, buy.currency),
      '#Budget': ({ buy }) => money(totalBudget(buy), buy.currency),
    },
    text
      ? 'No buy has all of those words. Type each one in full.'
      : 'No buys yet. They appear here once they are booked.',
  );
  return show(c, {
    title: 'Buys',
    content: [
      html`<form class="row" role="search">
        <input
          type="search"
          name="q"
          value="${text}"
          aria-label="${hint}"
          placeholder="Name, brand, buyer or PO"
        />
        <button>Find</button>
      </form>`,
      section(text ? 'Found' : 'Newest first', [list, moreLink(c, next, 'Older buys')]),
    ],
  });
}

export async function withDelivery(seller: Seller, buy: MediaBuy) {
  const known = await knownDelivery(seller, buy);
  const all = [...known.values()];
  const spends = all.map((each) => each.spend);
  const spent = all.length > 0 ? sumMoney(spends, buy.currency) : undefined;
  return { buy, known, spent, flags: await flaggedDelivery(seller, PAGE_SIZE, buy) };
}

export async function flaggedBuys(seller: Seller): Promise<Content> {
  const flagged = await flaggedDelivery(seller, PAGE_SIZE);
  if (flagged.length === 0) return undefined;
  const rows = await Promise.all(
    flagged.map(async (each) => ({ ...each, buy: await readBuy(seller, each) })),
  );
  const list = table(rows, {
    Buy: ({ buy }) => buyCell(buy),
    Buyer: ({ buy }) => buyerLink(buy.callerId),
    Trouble: (each) => [pill(label(each.flag), 'bad'), small(describeFlag(seller, each.buy, each))],
  });
  return section('Buys that need a look', list);
}
