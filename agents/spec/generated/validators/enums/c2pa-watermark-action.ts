import * as v from '../../support/validation.js';

export function isC2paWatermarkAction(value: unknown): boolean {
  return v.confirm(checkC2paWatermarkAction(value), checkC2paWatermarkAction, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateC2paWatermarkAction(value: unknown): v.Issue[] {
  return v.issues(checkC2paWatermarkAction(value), checkC2paWatermarkAction, value);
}

export const C2paWatermarkActionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateC2paWatermarkAction);

const choices = /* @__PURE__ */ v.choices([
  'c2pa.watermarked.bound', 'c2pa.watermarked.unbound',
]);

export function checkC2paWatermarkAction(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
