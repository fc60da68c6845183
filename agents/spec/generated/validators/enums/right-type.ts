import * as v from '../../support/validation.js';

export function isRightType(value: unknown): boolean {
  return v.confirm(checkRightType(value), checkRightType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateRightType(value: unknown): v.Issue[] {
  return v.issues(checkRightType(value), checkRightType, value);
}

export const RightTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateRightType);

const choices = /* @__PURE__ */ v.choices([
  'talent', 'character', 'brand_ip', 'music', 'stock_media',
]);

export function checkRightType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
