import * as v from '../../../support/validation.js';
import { checkCatalog } from '../catalog.js';

export function checkCatalogAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['asset_type'] === undefined &&
    !v.missing(report, value, ['asset_type']) &&
    !report) return false;
  if (value['asset_type'] !== undefined &&
    !(v.string(value['asset_type'], report?.known(value, 'asset_type')) &&
        v.constant(value['asset_type'], 'catalog', report?.known(value, 'asset_type'))) &&
    !report) return false;
  return checkCatalog(value, report);
}
