import type { CheckGovernanceRequest } from '../spec/index.js';
import { tidy } from '../base/numbers.js';
import { type MediaBuy, totalBudget } from '../model/buy.js';
import { describeCheck } from './describe.js';

/** The token stands for the plan, so `plan_id` is passed on only if the buyer gave it. */
export function governanceRequest(buy: MediaBuy, before?: MediaBuy): CheckGovernanceRequest {
  const shared = describeCheck(buy, before);
  const rise = tidy(totalBudget(buy) - (before ? totalBudget(before) : 0));
  const delivery = {
    ...shared.planned_delivery,
    media_buy_id: buy.id,
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
  };
  // The buyer's own check saw a proposal only if the seller drafted it.
  const proposal = buy.accepted?.commercial_terms.source_feed_version ? undefined : buy.accepted;
  return {
    ...shared,
    plan_id: buy.planId,
    phase: before ? 'modification' : 'purchase',
    planned_delivery: proposal
      ? {
          ...delivery,
          proposal_id: proposal.proposal_id,
          proposal_terms_digest: proposal.terms_digest,
        }
      : delivery,
    execution_commitment: { amount: Math.max(0, rise), currency: buy.currency },
  };
}
