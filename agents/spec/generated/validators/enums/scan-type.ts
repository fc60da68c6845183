import * as v from '../../support/validation.js';

export function isScanType(value: unknown): boolean {
  return v.confirm(checkScanType(value), checkScanType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateScanType(value: unknown): v.Issue[] {
  return v.issues(checkScanType(value), checkScanType, value);
}

export const ScanTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateScanType);

const choices = /* @__PURE__ */ v.choices(['progressive', 'interlaced']);

export function checkScanType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
