import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'nielsen', 'barb', 'agf', 'oztam', 'mediametrie', 'custom',
]);

export function checkDemographicSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
