import * as v from '../../support/validation.js';

export function isUrlAssetType(value: unknown): boolean {
  return v.confirm(checkUrlAssetType(value), checkUrlAssetType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateUrlAssetType(value: unknown): v.Issue[] {
  return v.issues(checkUrlAssetType(value), checkUrlAssetType, value);
}

export const UrlAssetTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateUrlAssetType);

const choices = /* @__PURE__ */ v.choices(['clickthrough', 'tracker_pixel', 'tracker_script']);

export function checkUrlAssetType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
