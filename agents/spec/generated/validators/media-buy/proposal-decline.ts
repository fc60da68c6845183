import * as v from '../../support/validation.js';
import { checkProposalDeclineReason } from '../enums/proposal-decline-reason.js';

export function checkProposalDecline(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasDetail = false;
  let hasReason = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'proposal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'reason': required++; hasReason = true; valid = checkProposalDeclineReason(item, at); break;
      case 'detail': hasDetail = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 500, at); break;
      default: valid = v.unexpected(at, ['proposal_id', 'reason', 'detail']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['proposal_id', 'reason']) &&
    !report) return false;
  return !(hasReason && v.constant(value['reason'], 'other')) ||
    hasDetail ||
    v.missing(report, value, ['detail']);
}
