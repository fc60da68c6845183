import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkCreativeAsset } from '../core/creative-asset.js';
import { checkCreativeLocalization } from '../core/creative-localization.js';
import { checkExt } from '../core/ext.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkValidationMode } from '../enums/validation-mode.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const choices = /* @__PURE__ */ v.choices(['assign', 'unassign', 'replace']);

export function checkSyncCreativesRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasCreatives = false;
  let hasDeleteMissing = false;
  let hasAssignments = false;
  let hasAssignmentOperations = false;
  let hasValidationMode = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': required++; valid = checkAccountRef(item, at); break;
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'creatives': hasCreatives = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCreativesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'creative_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'assignments': hasAssignments = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAssignmentsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'assignment_operations': hasAssignmentOperations = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAssignmentOperationsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 500, at); break;
      case 'delete_missing': hasDeleteMissing = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'dry_run': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'validation_mode': hasValidationMode = true; valid = checkValidationMode(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['idempotency_key', 'account']) &&
    !report) return false;
  if (hasDeleteMissing &&
    v.constant(value['delete_missing'], true) &&
    !hasCreatives &&
    !v.missing(report, value, ['creatives']) &&
    !report) return false;
  if (hasAssignments &&
    hasAssignmentOperations &&
    !v.forbidden(report, 'assignments', 'assignment_operations') &&
    !report) return false;
  if (hasAssignmentOperations &&
    hasValidationMode &&
    !(v.string(value['validation_mode'], report?.known(value, 'validation_mode')) &&
        v.constant(value['validation_mode'], 'strict', report?.known(value, 'validation_mode'))) &&
    !report) return false;
  return hasCreatives ||
    hasAssignments ||
    hasAssignmentOperations ||
    v.unmatched(report, 'anyOf', value, [
      matchSyncCreativesRequestWithCreatives, matchSyncCreativesRequestWithAssignments,
      matchSyncCreativesRequestWithAssignmentOperations,
    ]);
}

function matchCreativesItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['localization'] !== undefined &&
    !matchLocalization(value['localization'], report?.known(value, 'localization')) &&
    !report) return false;
  return checkCreativeAsset(value, report);
}

function matchLocalization(value: unknown, report?: v.Report): boolean {
  return (v.object(value) && value['source'] !== undefined && checkCreativeLocalization(value)) ||
    v.nil(value) ||
    v.unmatched(report, 'anyOf', value, [checkCreativeLocalization, v.nil]);
}

function matchAssignmentsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'creative_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'package_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'weight': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'placement_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['creative_id', 'package_id', 'weight', 'placement_ids']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['creative_id', 'package_id']);
}

function matchAssignmentOperationsItems(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickAssignmentOperationsItems(value, report);
}

function pickAssignmentOperationsItems(value: v.Fields, report?: v.Report): boolean {
  const tag = value['operation'];
  switch (tag) {
    case 'assign': return matchAssignOrUpdate(value, report);
    case 'unassign': return matchUnassign(value, report);
    case 'replace': return matchReplaceAssignment(value, report);
    default: return v.wrongTag(report, value, 'operation', choices);
  }
}

function matchAssignOrUpdate(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'operation': required++; valid = v.constant(item, 'assign', at); break;
      case 'creative_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'package_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'weight': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'placement_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPlacementIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, [
        'operation', 'creative_id', 'package_id', 'weight', 'placement_ids',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['operation', 'creative_id', 'package_id']);
}

function matchPlacementIdsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}

function matchUnassign(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'operation': required++; valid = v.constant(item, 'unassign', at); break;
      case 'creative_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'package_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['operation', 'creative_id', 'package_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['operation', 'creative_id', 'package_id']);
}

function matchReplaceAssignment(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'operation': required++; valid = v.constant(item, 'replace', at); break;
      case 'creative_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'replaces_creative_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'package_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'weight': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 100, at); break;
      case 'placement_ids': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchPlacementIdsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: valid = v.unexpected(at, [
        'operation', 'creative_id', 'replaces_creative_id', 'package_id', 'weight', 'placement_ids',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 ||
    v.missing(report, value, [
      'operation', 'creative_id', 'replaces_creative_id', 'package_id',
    ]);
}

function matchSyncCreativesRequestWithCreatives(value: v.Fields, report?: v.Report): boolean {
  return value['creatives'] !== undefined || v.missing(report, value, ['creatives']);
}

function matchSyncCreativesRequestWithAssignments(value: v.Fields, report?: v.Report): boolean {
  return value['assignments'] !== undefined || v.missing(report, value, ['assignments']);
}

function matchSyncCreativesRequestWithAssignmentOperations(value: v.Fields, report?: v.Report): boolean {
  return value['assignment_operations'] !== undefined ||
    v.missing(report, value, ['assignment_operations']);
}
