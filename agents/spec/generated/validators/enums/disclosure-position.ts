import * as v from '../../support/validation.js';

export function isDisclosurePosition(value: unknown): boolean {
  return v.confirm(checkDisclosurePosition(value), checkDisclosurePosition, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDisclosurePosition(value: unknown): v.Issue[] {
  return v.issues(checkDisclosurePosition(value), checkDisclosurePosition, value);
}

export const DisclosurePositionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDisclosurePosition);

const choices = /* @__PURE__ */ v.choices([
  'prominent', 'footer', 'audio', 'subtitle', 'overlay', 'end_card', 'pre_roll', 'companion',
]);

export function checkDisclosurePosition(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
