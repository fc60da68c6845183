import * as v from '../../support/validation.js';
import { checkActivationKey } from './activation-key.js';
import { checkSignalTargetingExpression } from './signal-targeting-expression.js';

export function checkPackageSignalTargeting(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['pricing_option_id'] !== undefined &&
    !v.string(value['pricing_option_id'], report?.known(value, 'pricing_option_id')) &&
    !report) return false;
  if (value['signal_agent_segment_id'] !== undefined &&
    !v.string(value['signal_agent_segment_id'], report?.known(value, 'signal_agent_segment_id')) &&
    !report) return false;
  if (value['activation_key'] !== undefined &&
    !checkActivationKey(value['activation_key'], report?.known(value, 'activation_key')) &&
    !report) return false;
  return checkSignalTargetingExpression(value, report);
}
