import * as v from '../../support/validation.js';
import { checkAssetUnion } from './assets/asset-union.js';
import { checkLocaleTag } from './locale-tag.js';

const choices = /* @__PURE__ */ v.choices(['text', 'markdown']);

export function checkLocalizedCreativeAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkAssetUnion(value, report) && !report) return false;
  return !(value['asset_type'] !== undefined && v.member(value['asset_type'], choices)) ||
    value['language'] === undefined ||
    checkLocaleTag(value['language'], report?.known(value, 'language'));
}
