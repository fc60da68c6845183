import * as v from '../../support/validation.js';
import { checkAssetUnion } from './assets/asset-union.js';
import { checkLocaleTag } from './locale-tag.js';

export function isLocalizedCreativeAsset(value: unknown): boolean {
  return v.confirm(checkLocalizedCreativeAsset(value), checkLocalizedCreativeAsset, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateLocalizedCreativeAsset(value: unknown): v.Issue[] {
  return v.issues(checkLocalizedCreativeAsset(value), checkLocalizedCreativeAsset, value);
}

export const LocalizedCreativeAssetSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateLocalizedCreativeAsset);

const choices = /* @__PURE__ */ v.choices(['text', 'markdown']);

export function checkLocalizedCreativeAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkAssetUnion(value, report) && !report) return false;
  return !(value['asset_type'] !== undefined && v.member(value['asset_type'], choices)) ||
    value['language'] === undefined ||
    checkLocaleTag(value['language'], report?.known(value, 'language'));
}
