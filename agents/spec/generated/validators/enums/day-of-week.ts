import * as v from '../../support/validation.js';

export function isDayOfWeek(value: unknown): boolean {
  return v.confirm(checkDayOfWeek(value), checkDayOfWeek, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDayOfWeek(value: unknown): v.Issue[] {
  return v.issues(checkDayOfWeek(value), checkDayOfWeek, value);
}

export const DayOfWeekSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDayOfWeek);

const choices = /* @__PURE__ */ v.choices([
  'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday',
]);

export function checkDayOfWeek(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
