import type { CheckGovernanceRequest } from '../../types/governance/check-governance-request.js';
import { refuse } from '../base/errors.js';
import type { MediaBuy } from '../model/buy.js';
import { describeCheck } from './describe.js';

export function governanceRequest(buy: MediaBuy, before?: MediaBuy): CheckGovernanceRequest {
  const message = 'This account is governed, so a buy must name its plan.';
  const plan_id = buy.planId || refuse('PERMISSION_DENIED', message, 'plan_id');
  return { ...describeCheck(buy, before), plan_id, phase: before ? 'modification' : 'purchase' };
}
