import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'created_date', 'updated_date', 'name', 'status', 'assignment_count',
]);

export function checkCreativeSortField(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
