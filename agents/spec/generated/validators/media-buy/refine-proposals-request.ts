import * as v from '../../support/validation.js';
import { checkContext } from '../core/context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkProposalRefinement } from './proposal-refinement.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkRefineProposalsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'refinements': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkProposalRefinement, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 25, at) &&
        v.uniqueItems(item, at) &&
        matchRefinementsRule(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'context_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'context_id', 'context', 'governance_context',
        'push_notification_config', 'idempotency_key', 'refinements',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['idempotency_key', 'refinements']);
}

function matchRefinementsRule(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !matchRefinementsCondition(value) || matchRefinementsConsequence(value, report);
}

function matchRefinementsCondition(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !v.array(value) ||
    v.contains(value, matchRefinementsContains, [1], 'where `action` is "finalize"', report);
}

function matchRefinementsContains(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'action': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
          v.constant(item, 'finalize', at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['action']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}

function matchRefinementsConsequence(value: unknown, report?: v.Report): boolean {
  if (!v.array(value) && !v.json(value) && !report) return false;
  return !v.array(value) || v.items(value, matchRefinementsContains, report);
}
