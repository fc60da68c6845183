import * as v from '../../support/validation.js';

export function isFrameRateType(value: unknown): boolean {
  return v.confirm(checkFrameRateType(value), checkFrameRateType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateFrameRateType(value: unknown): v.Issue[] {
  return v.issues(checkFrameRateType(value), checkFrameRateType, value);
}

export const FrameRateTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateFrameRateType);

const choices = /* @__PURE__ */ v.choices(['constant', 'variable']);

export function checkFrameRateType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
