import { digitsOf } from '../base/money.js';
import type { Seller } from '../model/services.js';
import type { Commands } from '../staff/command.js';
import { type InvoiceLine, invoiceLines } from './lines.js';

const money = (key: 'media' | 'fee' | 'total') => (line: InvoiceLine) =>
  line[key].toFixed(digitsOf(line.currency));

const COLUMNS: Record<string, (line: InvoiceLine) => string | number | undefined> = {
  month: (line) => line.month,
  buyer: (line) => asText(line.buyer),
  account_id: (line) => asText(line.accountId),
  brand: (line) => asText(line.brand),
  operator: (line) => asText(line.operator),
  billing: (line) => line.billing,
  media_buy_id: (line) => asText(line.mediaBuyId),
  name: (line) => asText(line.buyName),
  po_number: (line) => asText(line.poNumber),
  package_id: (line) => asText(line.packageId),
  product_id: (line) => asText(line.productId),
  pricing_model: (line) => line.pricingModel,
  rate: (line) => line.rate,
  impressions: (line) => line.impressions,
  currency: (line) => line.currency,
  media: money('media'),
  fee: money('fee'),
  total: money('total'),
  final: (line) => (line.isFinal ? 'yes' : 'no'),
};

export const invoiceCommands: Commands = {
  invoices: {
    takes: 'YYYY-MM',
    does: "that month's invoice lines, as CSV",
    run: (seller, [month = '']) => invoicesCsv(seller, month),
  },
};

/** All of a month's lines, by buyer, account and buy. Excel needs the first mark to read UTF-8. */
export async function invoicesCsv(seller: Seller, month: string): Promise<string> {
  const lines: InvoiceLine[] = [];
  let after: string | undefined;
  do {
    const page = await invoiceLines(seller, month, { after });
    lines.push(...page.lines);
    after = page.next;
  } while (after);
  const keyOf = (line: InvoiceLine) => [line.buyer, line.accountId, line.mediaBuyId].join('\n');
  lines.sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  const rows = lines.map((line) => Object.values(COLUMNS).map((cell) => cell(line)));
  return `\uFEFF${[Object.keys(COLUMNS), ...rows].map((row) => `${row.join()}\r\n`).join('')}`;
}

/**
 * A cell for text that somebody else wrote. A spreadsheet runs what starts like a formula, even in
 * quotes, and in many countries it starts a new cell at a semicolon.
 */
export function asText(text = ''): string {
  const inert = text
    .replaceAll(/\p{Cc}/gu, ' ')
    .replaceAll(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
