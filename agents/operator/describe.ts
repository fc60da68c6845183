import type { OutboxEntry } from 'adcp-codegen/runtime';
import { brandListing } from '../accounts/brand-json.js';
import { catalogueIdOf } from '../base/ids.js';
import type { Difference } from '../buys/history.js';
import { type Flag, FLAG_TEXT } from '../delivery/flags.js';
import type { Account } from '../model/account.js';
import { flightOf, type MediaBuy, totalBudget } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import { printable } from '../staff/command.js';
import {
  count,
  exactPeriod,
  inWords,
  label,
  money,
  rateOf,
  targetingOf,
  time,
  titleOf,
} from './words.js';

/** A heading, and lines under it. */
export function block(heading: string, lines: string[]): string {
  return [heading, ...lines].map(printable).join('\n  ');
}

/** A product may have left the catalogue since it was sold. */
export function productName({ services }: Seller, productId = ''): string {
  const id = catalogueIdOf(productId);
  return services.catalogue.products.find((product) => product.product_id === id)?.name ?? id;
}

export function describeBuy(seller: Seller, buy: MediaBuy): string[] {
  const packages = buy.lines.flatMap((line) => {
    const { product_id, budget, impressions, targeting_overlay, canceled } = line.package;
    const goal = impressions === undefined ? '' : ` for ${count(impressions)} impressions`;
    const price = canceled ? 'canceled' : `${money(budget, buy.currency)}${goal}, ${rateOf(line)}`;
    const terms = [exactPeriod(flightOf(line, buy)), ...targetingOf(targeting_overlay)];
    return [`- ${productName(seller, product_id)}: ${price}`, ...terms.map((term) => `  ${term}`)];
  });
  return [
    `${titleOf(buy)}: ${money(totalBudget(buy), buy.currency)}${buy.sandbox ? ' (sandbox)' : ''}`,
    `Ordered by ${buy.callerId} for ${buy.brand.domain} on ${time(buy.createdAt)}`,
    ...packages,
  ];
}

export function describeChange(
  seller: Seller,
  buy: MediaBuy,
  { field, packageId, from, to }: Difference,
): string {
  const isMoney = /budget|price|fee/.test(field);
  const said = (value: unknown) =>
    isMoney && typeof value === 'number'
      ? money(value, buy.currency)
      : field === 'status'
        ? label(inWords(value))
        : inWords(value, field);
  const where = packageId ? ` of ${packageName(seller, buy, packageId)}` : '';
  return `${label(field)}${where}: ${said(from)} → ${said(to)}`;
}

export function describeFlag(
  seller: Seller,
  buy: MediaBuy,
  { packageId, flag }: { packageId: string; flag: Flag },
): string {
  return `${packageName(seller, buy, packageId)} ${FLAG_TEXT[flag]}.`;
}

function packageName(seller: Seller, buy: MediaBuy, packageId: string): string {
  const line = buy.lines.find((each) => each.package.package_id === packageId);
  return line ? productName(seller, line.package.product_id) : `Package ${packageId}`;
}

export function describeCreative({ asset, updatedAt }: Creative, callerId: string): string[] {
  return [
    `${asset.name} (${asset.creative_id}), sent by ${callerId} on ${time(updatedAt)}`,
    ...Object.entries(asset.assets).map(([key, value]) => `- ${key}: ${inWords(value)}`),
  ];
}

export const LISTINGS: Record<Awaited<ReturnType<typeof brandListing>>, string> = {
  listed: 'The brand’s own brand.json lists this agency.',
  not_listed: 'The brand’s own brand.json does not list this agency.',
  unreadable: 'The brand’s brand.json could not be read. Ask the brand who buys for it.',
  same_domain: 'The buyer claims to be the brand itself. Nothing proves that.',
};

export async function describeAccount(seller: Seller, account: Account): Promise<string> {
  const { id, status, brand, operator, callerId, requestedTerms } = account;
  return block(`${id}  ${status}  ${brand.domain} via ${operator}, for ${callerId}`, [
    ...(status === 'pending_approval' ? [LISTINGS[await brandListing(seller, account)]] : []),
    ...(requestedTerms ? [`It asks for ${requestedTerms}.`] : []),
  ]);
}

export function describeEntry({ kind, key, status, since, attempts, error }: OutboxEntry): string {
  const state = `${status} since ${since.toISOString()}, after ${attempts} attempts`;
  return block(`${kind} ${key}`, error ? [state, error] : [state]);
}
