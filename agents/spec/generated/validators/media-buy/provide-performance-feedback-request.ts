import * as v from '../../support/validation.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import { checkPerformanceFeedbackAssertion } from '../core/performance-feedback-assertion.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkProvidePerformanceFeedbackRequest(value: unknown, report?: v.Report): boolean {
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
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: continue;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['idempotency_key']) && !report) return false;
  return checkPerformanceFeedbackAssertion(value, report);
}
