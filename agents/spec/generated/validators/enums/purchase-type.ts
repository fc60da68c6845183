import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'media_buy', 'rights_license', 'signal_activation', 'creative_services',
]);

export function checkPurchaseType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
