import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'campaign_target', 'control_group', 'seller_history', 'buyer_portfolio', 'market_benchmark',
  'other',
]);

export function checkPerformanceBaseline(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
