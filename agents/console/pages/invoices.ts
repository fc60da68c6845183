import { invoicesCsv } from '../../invoices/csv.js';
import { invoiceLines } from '../../invoices/lines.js';
import { productName } from '../../operator/describe.js';
import { count, money } from '../../operator/words.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import { link, linkButton, pill, section, small, table } from '../parts.js';
import { buyerLink, buyPath, monthOf, moreLink } from './shared.js';

export async function invoicesPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const { month, name, links } = monthOf(c);
  const { lines, next } = await invoiceLines(seller, month, {
    after: c.req.query('after'),
    limit: PAGE_SIZE,
  });
  const list = table(
    lines,
    {
      Buy: (line) => [
        link(buyPath(line.mediaBuyId), line.buyName?.trim() || line.brand),
        small(line.poNumber),
      ],
      Account: (line) => [
        buyerLink(line.buyer),
        small([line.brand, line.operator].filter(Boolean).join(', through ')),
      ],
      Package: (line) => [
        productName(seller, line.productId),
        small(`${count(line.impressions)} impressions`),
      ],
      Figures: ({ isFinal }) => (isFinal ? pill('Final', 'good') : pill('May change', 'warn')),
      '#To invoice': ({ total, fee, currency }) => [
        money(total, currency),
        small(fee > 0 && `with a fee of ${money(fee, currency)}`),
      ],
    },
    next
      ? 'Nothing is billable among these buys, and there are more.'
      : 'Nothing is billable in this month. Test accounts are left out.',
  );
  const download = linkButton(`/invoices/csv?month=${month}`, 'Download all, for a spreadsheet');
  return show(c, {
    title: `Invoice lines for ${name}`,
    actions: links,
    content: section('Billable', [list, moreLink(c, next)], (next || lines.length > 0) && download),
  });
}

export async function invoicesFile(c: Visit): Promise<Response> {
  const { month } = monthOf(c);
  return c.body(await invoicesCsv(c.var.seller, month), 200, {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="invoice-lines-${month}.csv"`,
  });
}
