import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'last_touch', 'first_touch', 'linear', 'time_decay', 'data_driven',
]);

export function checkAttributionModel(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
