import * as v from '../../support/validation.js';

export function isWatermarkMediaType(value: unknown): boolean {
  return v.confirm(checkWatermarkMediaType(value), checkWatermarkMediaType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateWatermarkMediaType(value: unknown): v.Issue[] {
  return v.issues(checkWatermarkMediaType(value), checkWatermarkMediaType, value);
}

export const WatermarkMediaTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateWatermarkMediaType);

const choices = /* @__PURE__ */ v.choices(['audio', 'image', 'video', 'text']);

export function checkWatermarkMediaType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
