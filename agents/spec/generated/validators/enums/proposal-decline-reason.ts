import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'price', 'inventory_fit', 'audience_fit', 'creative_unsupported', 'measurement_unsupported',
  'policy', 'timing', 'budget_changed', 'selected_alternative', 'other',
]);

export function checkProposalDeclineReason(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
