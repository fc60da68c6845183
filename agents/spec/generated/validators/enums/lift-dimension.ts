import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'awareness', 'consideration', 'favorability', 'purchase_intent', 'ad_recall',
]);

export function checkLiftDimension(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
