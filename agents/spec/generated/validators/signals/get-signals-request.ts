import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkDestination } from '../core/destination.js';
import { checkExt } from '../core/ext.js';
import { checkPaginationRequest } from '../core/pagination-request.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import { checkSignalFilters } from '../core/signal-filters.js';
import { checkSignalId } from '../core/signal-id.js';
import { checkSignalRef } from '../core/signal-ref.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const choices = /* @__PURE__ */ v.choices(['brief', 'wholesale']);
const pattern = /^[A-Z]{2}$/u;
const choices2 = /* @__PURE__ */ v.choices([
  'signal_ref', 'signal_id', 'signal_agent_segment_id', 'name', 'description', 'value_type',
  'categories', 'range', 'demographic_predicate', 'signal_type', 'data_provider',
  'coverage_percentage', 'deployments', 'pricing_options', 'taxonomy', 'data_sources',
  'methodology', 'segmentation_criteria', 'criteria_url', 'refresh_cadence', 'lookback_window',
  'onboarder', 'modeling', 'audience_expansion', 'device_expansion', 'countries', 'consent_basis',
  'restricted_attributes', 'policy_categories', 'art9_basis', 'data_subject_rights', 'last_updated',
]);

export function checkGetSignalsRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasIfPricingVersion = false;
  let hasIfWholesaleFeedVersion = false;
  let hasDiscoveryMode = false;
  let hasSignalSpec = false;
  let hasSignalRefs = false;
  let hasSignalIds = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'discovery_mode': hasDiscoveryMode = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'account': valid = checkAccountRef(item, at); break;
      case 'signal_spec': hasSignalSpec = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'signal_refs': hasSignalRefs = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSignalRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'signal_ids': hasSignalIds = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkSignalId, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'destinations': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDestination, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'filters': valid = checkSignalFilters(item, at); break;
      case 'fields': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchFieldsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'max_results': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'pagination': valid = checkPaginationRequest(item, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'if_wholesale_feed_version': hasIfWholesaleFeedVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'if_pricing_version': hasIfPricingVersion = true; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasIfPricingVersion &&
    !hasIfWholesaleFeedVersion &&
    !v.missing(report, value, ['if_wholesale_feed_version'], 'if_pricing_version') &&
    !report) return false;
  if (!(!hasIfWholesaleFeedVersion && !hasIfPricingVersion) &&
    !matchGetSignalsRequestConsequenceWholesale(value, report) &&
    !report) return false;
  return (hasDiscoveryMode && v.constant(value['discovery_mode'], 'wholesale'))
    ? matchGetSignalsRequestConsequence(value, report)
    : (hasSignalSpec ||
      hasSignalRefs ||
      hasSignalIds ||
      v.unmatched(report, 'anyOf', value, [
        matchGetSignalsRequestWithSignalSpec, matchGetSignalsRequestWithSignalRefs,
        matchGetSignalsRequestWithSignalIds,
      ]));
}

function matchCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchFieldsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices2, report);
}

function matchGetSignalsRequestConsequenceWholesale(value: v.Fields, report?: v.Report): boolean {
  if (value['discovery_mode'] === undefined &&
    !v.missing(report, value, ['discovery_mode']) &&
    !report) return false;
  return value['discovery_mode'] === undefined ||
    v.constant(value['discovery_mode'], 'wholesale', report?.known(value, 'discovery_mode'));
}

function matchGetSignalsRequestConsequence(value: v.Fields, report?: v.Report): boolean {
  if (value['signal_spec'] !== undefined &&
    !v.forbidden(report, 'signal_spec') &&
    !report) return false;
  if (value['signal_refs'] !== undefined &&
    !v.forbidden(report, 'signal_refs') &&
    !report) return false;
  return value['signal_ids'] === undefined || v.forbidden(report, 'signal_ids');
}

function matchGetSignalsRequestWithSignalSpec(value: v.Fields, report?: v.Report): boolean {
  return value['signal_spec'] !== undefined || v.missing(report, value, ['signal_spec']);
}

function matchGetSignalsRequestWithSignalRefs(value: v.Fields, report?: v.Report): boolean {
  return value['signal_refs'] !== undefined || v.missing(report, value, ['signal_refs']);
}

function matchGetSignalsRequestWithSignalIds(value: v.Fields, report?: v.Report): boolean {
  return value['signal_ids'] !== undefined || v.missing(report, value, ['signal_ids']);
}
