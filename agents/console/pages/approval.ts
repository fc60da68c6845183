import { catalogueIdOf } from '../../base/ids.js';
import { reviewApproval } from '../../buys/approvals.js';
import { differences } from '../../buys/history.js';
import { creditOf, hasCreditLimit } from '../../ledger/credit.js';
import { availabilityOf } from '../../ledger/inventory.js';
import { flightOf, type Line, type MediaBuy, totalBudget } from '../../model/buy.js';
import type { Seller } from '../../model/services.js';
import { describeChange } from '../../operator/describe.js';
import { counted, money, time, titleOf } from '../../operator/words.js';
import { show, type Visit } from '../layout.js';
import { action, facts, lines, link, notice, reasonField, section, table } from '../parts.js';
import { buyerLink, buyPath, flightTimes, packageColumns } from './shared.js';

export async function approvalPage(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const approval = await reviewApproval(seller, c.req.param('id')!);
  const { taskId, buy, before, warnings, expiresAt } = approval;
  const kind = before ? 'change' : 'order';
  const total = money(totalBudget(buy), buy.currency);
  const isLimited = await hasCreditLimit(seller, buy.callerId);
  const credits = isLimited ? await creditOf(seller, buy.callerId) : [];
  const credit = credits.find((each) => each.currency === buy.currency);
  const left = new Map<Line, string[]>();
  for (const line of buy.lines) left.set(line, await inventoryLeft(seller, line, buy));

  const summary = facts({
    Buyer: buyerLink(buy.callerId),
    Brand: buy.brand.domain,
    Budget: total,
    'Credit left after it':
      credit?.limit !== undefined
        ? `${money(credit.left!, buy.currency)} of ${money(credit.limit, buy.currency)}`
        : isLimited
          ? `None in ${buy.currency}`
          : 'No limit is set',
    'PO number': buy.poNumber,
    Runs: flightTimes(buy),
    Received: time(approval.createdAt),
    Lapses: expiresAt && time(expiresAt),
  });
  const columns = {
    ...packageColumns(seller, buy),
    '#Left to sell': (line: Line) => lines(left.get(line)!),
  };
  return show(c, {
    title: titleOf(buy),
    subtitle: [
      before ? ['A change to ', link(buyPath(buy.id), 'a booked buy')] : 'A new order',
      buy.sandbox && ', from a test account',
    ],
    actions: [
      action({
        label: 'Approve',
        look: 'main',
        command: ['approve', taskId, approval.token],
        question: `Approve this ${kind}?`,
        consequence: `You commit to delivering it for ${total}. The buyer is told at once.`,
        done: `Approved the ${kind} “${titleOf(buy)}”.`,
        next: '/',
      }),
      action({
        label: 'Decline',
        look: 'bad',
        command: ['reject', taskId, reasonField],
        question: `Decline this ${kind}?`,
        consequence: before
          ? 'The buy runs on as it was.'
          : 'The inventory that it holds is freed.',
        done: `Declined the ${kind} “${titleOf(buy)}”.`,
        next: '/',
      }),
    ],
    content: [
      warnings.map((warning) => notice(warning, 'warn')),
      before &&
        section(
          'What would change',
          lines(differences(before, buy).map((each) => describeChange(seller, buy, each))),
        ),
      section('Summary', summary),
      section('Packages', table(buy.lines, columns)),
    ],
  });
}

async function inventoryLeft(seller: Seller, line: Line, buy: MediaBuy): Promise<string[]> {
  const id = catalogueIdOf(line.package.product_id ?? '');
  const products = seller.services.catalogue.products.filter((each) => each.product_id === id);
  const left = (await availabilityOf(seller, products, flightOf(line, buy))).get(id);
  if (!left) return ['Not counted'];
  return Object.entries(left).flatMap(([unit, amount]) =>
    amount === undefined ? [] : counted(amount, unit.slice(0, -1)),
  );
}
