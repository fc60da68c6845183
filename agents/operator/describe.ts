import { type Line, type MediaBuy, totalBudget } from '../model/buy.js';
import type { OutboxEntry } from 'adcp-codegen/runtime';
import type { Account } from '../model/account.js';
import type { Creative } from '../model/creative.js';
import { printable } from '../staff/command.js';

export function describeBuy(buy: MediaBuy): string {
  const lines = [
    `${buy.brand.domain}, ordered by ${buy.callerId} at ${buy.createdAt}${buy.sandbox ? ' (sandbox)' : ''}`,
    `${totalBudget(buy)} ${buy.currency}, from ${buy.flight.start} to ${buy.flight.end}`,
    ...buy.lines.flatMap(describePackage),
  ];
  return indented(lines);
}

function describePackage({ package: item }: Line): string[] {
  const terms = ['impressions', 'start_time', 'end_time', 'targeting_overlay'] as const;
  return [
    `- ${item.product_id} at ${item.pricing_option_id}: ${item.budget}`,
    ...terms.filter((key) => item[key]).map((key) => `  ${key}: ${JSON.stringify(item[key])}`),
  ];
}

export function describeCreative({ asset, updatedAt }: Creative, callerId: string): string {
  const assets = Object.entries(asset.assets).map(
    ([key, value]) => `- ${key}: ${JSON.stringify(value)}`,
  );
  return indented([
    `${asset.name} (${asset.creative_id}), sent by ${callerId} at ${updatedAt}`,
    ...assets,
  ]);
}

export function describeAccount({ id, status, brand, operator, callerId }: Account): string {
  return printable(`${id}  ${status}  ${brand.domain} via ${operator}, for ${callerId}`);
}

export function describeEntry({ kind, key, status, since, attempts, error }: OutboxEntry): string {
  const state = `${status} since ${since.toISOString()}, after ${attempts} attempts`;
  return `${printable(`${kind} ${key}`)}\n${indented(error ? [state, error] : [state])}`;
}

function indented(lines: string[]): string {
  return lines.map((line) => `  ${printable(line)}`).join('\n');
}
