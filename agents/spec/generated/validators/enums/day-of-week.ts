import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday',
]);

export function checkDayOfWeek(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
