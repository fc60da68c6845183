import * as v from '../../support/validation.js';

export function isRightUse(value: unknown): boolean {
  return v.confirm(checkRightUse(value), checkRightUse, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateRightUse(value: unknown): v.Issue[] {
  return v.issues(checkRightUse(value), checkRightUse, value);
}

export const RightUseSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateRightUse);

const choices = /* @__PURE__ */ v.choices([
  'likeness', 'voice', 'name', 'endorsement', 'motion_capture', 'signature', 'catchphrase', 'sync',
  'background_music', 'editorial', 'commercial', 'ai_generated_image',
]);

export function checkRightUse(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
