import * as v from '../../support/validation.js';
import { checkChannels } from '../enums/channels.js';
import { checkPacing } from '../enums/pacing.js';
import { checkAudienceSelector } from './audience-selector.js';
import { checkBiddingPolicy } from './bidding-policy.js';
import { checkBudgetAllocation } from './budget-allocation.js';
import { checkExt } from './ext.js';
import { checkFrequencyCap } from './frequency-cap.js';

const pattern = /^sha256:[A-Za-z0-9_-]{43}$/u;
const pattern2 = /^[A-Z]{3}$/u;

export function checkPlannedDelivery(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasProposalId = false;
  let hasProposalTermsDigest = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'media_buy_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'proposal_id': hasProposalId = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'proposal_terms_digest': hasProposalTermsDigest = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'geo': valid = matchGeo(item, at); break;
      case 'channels': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkChannels, at); break;
      case 'start_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'end_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'frequency_cap': valid = checkFrequencyCap(item, at); break;
      case 'audience_summary': valid = typeof item === 'string' || v.string(item, at); break;
      case 'audience_targeting': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceSelector, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'total_budget': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'daily_budget_cap': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'budget_cap_timezone': valid = typeof item === 'string' || v.string(item, at); break;
      case 'currency': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'budget_allocation': valid = checkBudgetAllocation(item, at); break;
      case 'pacing': valid = checkPacing(item, at); break;
      case 'bidding': valid = checkBiddingPolicy(item, at); break;
      case 'enforced_policies': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (hasProposalId &&
    !hasProposalTermsDigest &&
    !v.missing(report, value, ['proposal_terms_digest']) &&
    !report) return false;
  return !hasProposalTermsDigest || hasProposalId || v.missing(report, value, ['proposal_id']);
}

function matchGeo(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      case 'regions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.strings(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
