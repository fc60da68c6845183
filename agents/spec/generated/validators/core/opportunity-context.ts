import * as v from '../../support/validation.js';
import { checkDateRange } from './date-range.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const choices = /* @__PURE__ */ v.choices(['exploratory', 'planning', 'active_sourcing']);
const choices2 = /* @__PURE__ */ v.choices(['test', 'speculative', 'planning', 'live_rfp']);
const choices3 = /* @__PURE__ */ v.choices(['open', 'closed']);
const choices4 = /* @__PURE__ */ v.choices([
  'accepted_with_seller', 'purchased_elsewhere', 'selected_alternative', 'not_pursued',
  'budget_changed', 'timing_changed', 'other',
]);

export function checkOpportunityContext(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasStatus = false;
  let hasCloseReason = false;
  let hasCloseDetail = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'opportunity_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 1, 255, at); break;
      case 'phase': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'intent': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'planning_horizon': valid = checkDateRange(item, at); break;
      case 'response_deadline': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'status': hasStatus = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices3, at); break;
      case 'close_reason': hasCloseReason = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices4, at); break;
      case 'close_detail': hasCloseDetail = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      default: valid = v.unexpected(at, [
        'opportunity_id', 'phase', 'intent', 'planning_horizon', 'response_deadline', 'status',
        'close_reason', 'close_detail',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['opportunity_id']) && !report) return false;
  if (!((hasStatus && v.constant(value['status'], 'closed'))
        ? (hasCloseReason || v.missing(report, value, ['close_reason']))
        : matchOpportunityContextOtherwise(value, report)) &&
    !report) return false;
  return !(hasCloseReason && v.constant(value['close_reason'], 'other')) ||
    hasCloseDetail ||
    v.missing(report, value, ['close_detail']);
}

function matchOpportunityContextOtherwise(value: v.Fields, report?: v.Report): boolean {
  if (value['close_reason'] !== undefined &&
    !v.forbidden(report, 'close_reason') &&
    !report) return false;
  return value['close_detail'] === undefined || v.forbidden(report, 'close_detail');
}
