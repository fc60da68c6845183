import * as v from '../../support/validation.js';

export function isDigitalSourceType(value: unknown): boolean {
  return v.confirm(checkDigitalSourceType(value), checkDigitalSourceType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDigitalSourceType(value: unknown): v.Issue[] {
  return v.issues(checkDigitalSourceType(value), checkDigitalSourceType, value);
}

export const DigitalSourceTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDigitalSourceType);

const choices = /* @__PURE__ */ v.choices([
  'digital_capture', 'digital_creation', 'trained_algorithmic_media',
  'composite_with_trained_algorithmic_media', 'algorithmic_media', 'composite_capture',
  'composite_synthetic', 'human_edits', 'data_driven_media',
]);

export function checkDigitalSourceType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
