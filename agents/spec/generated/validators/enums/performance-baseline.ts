import * as v from '../../support/validation.js';

export function isPerformanceBaseline(value: unknown): boolean {
  return v.confirm(checkPerformanceBaseline(value), checkPerformanceBaseline, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validatePerformanceBaseline(value: unknown): v.Issue[] {
  return v.issues(checkPerformanceBaseline(value), checkPerformanceBaseline, value);
}

export const PerformanceBaselineSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validatePerformanceBaseline);

const choices = /* @__PURE__ */ v.choices([
  'campaign_target', 'control_group', 'seller_history', 'buyer_portfolio', 'market_benchmark',
  'other',
]);

export function checkPerformanceBaseline(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
