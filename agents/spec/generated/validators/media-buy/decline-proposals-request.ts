import * as v from '../../support/validation.js';
import { checkContext } from '../core/context.js';
import { checkOpportunityContext } from '../core/opportunity-context.js';
import { checkPushNotificationConfig } from '../core/push-notification-config.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkProposalDecline } from './proposal-decline.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;

export function checkDeclineProposalsRequest(value: unknown, report?: v.Report): boolean {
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
      case 'declines': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkProposalDecline, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 25, at) &&
        v.uniqueItems(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      case 'context_id': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'governance_context': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 4096, at); break;
      case 'push_notification_config': valid = checkPushNotificationConfig(item, at); break;
      case 'opportunity': valid = checkOpportunityContext(item, at); break;
      default: valid = v.unexpected(at, [
        'adcp_version', 'adcp_major_version', 'context_id', 'context', 'governance_context',
        'push_notification_config', 'idempotency_key', 'declines', 'opportunity',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['idempotency_key', 'declines']);
}
