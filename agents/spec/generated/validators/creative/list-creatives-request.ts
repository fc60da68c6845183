import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkCreativeFilters } from '../core/creative-filters.js';
import { checkExt } from '../core/ext.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkCreativeSortField } from '../enums/creative-sort-field.js';
import { checkSortDirection } from '../enums/sort-direction.js';

const choices = /* @__PURE__ */ v.choices(['all', 'matching']);
const choices2 = /* @__PURE__ */ v.choices([
  'creative_id', 'name', 'format_id', 'format_kind', 'format_option_ref', 'assets', 'status',
  'created_date', 'updated_date', 'tags', 'rights', 'rights_attestation_evaluations',
  'localization', 'localization_unavailable', 'assignments', 'snapshot', 'items', 'variables',
  'concept', 'pricing_options',
]);

export function checkListCreativesRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasAccount = false;
  let hasIncludePricing = false;
  let hasAssignmentProjection = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'filters': valid = checkCreativeFilters(item, at); break;
      case 'sort': valid = matchSort(item, at); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'include_assignments': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'assignment_projection': hasAssignmentProjection = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'assignment_limit': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 200, at); break;
      case 'include_snapshot': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_items': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_variables': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_pricing': hasIncludePricing = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'include_purged': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'include_webhook_activity': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'webhook_activity_limit': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 200, at); break;
      case 'account': hasAccount = true; valid = checkAccountRef(item, at); break;
      case 'fields': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchFieldsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasIncludePricing &&
    v.constant(value['include_pricing'], true) &&
    !hasAccount &&
    !v.missing(report, value, ['account']) &&
    !report) return false;
  return !(hasAssignmentProjection && v.constant(value['assignment_projection'], 'matching')) ||
    matchListCreativesRequestConsequenceWithFilters(value, report);
}

function matchSort(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'field': valid = checkCreativeSortField(item, at); break;
      case 'direction': valid = checkSortDirection(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchFieldsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices2, report);
}

function matchListCreativesRequestConsequenceWithFilters(value: v.Fields, report?: v.Report): boolean {
  if (value['filters'] === undefined &&
    !v.missing(report, value, ['filters']) &&
    !report) return false;
  return value['filters'] === undefined ||
    matchFilters(value['filters'], report?.known(value, 'filters'));
}

function matchFilters(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    if (value['indicator_types'] === undefined &&
      !v.missing(report, value, ['indicator_types']) &&
      !report) return false;
  }
  return v.json(value);
}
