import { type Line, type MediaBuy, totalBudget } from '../model/buy.js';

export function describe(buy: MediaBuy): string {
  const lines = [
    `${buy.brand.domain}, ordered by ${buy.callerId} at ${buy.createdAt}${buy.sandbox ? ' (sandbox)' : ''}`,
    `${totalBudget(buy)} ${buy.currency}, from ${buy.flight.start} to ${buy.flight.end}`,
    ...buy.lines.flatMap(describePackage),
  ];
  return lines.map((line) => `  ${line}`).join('\n');
}

function describePackage({ package: item }: Line): string[] {
  const terms = ['impressions', 'start_time', 'end_time', 'targeting_overlay'] as const;
  return [
    `- ${item.product_id} at ${item.pricing_option_id}: ${item.budget}`,
    ...terms.filter((key) => item[key]).map((key) => `  ${key}: ${JSON.stringify(item[key])}`),
  ];
}
