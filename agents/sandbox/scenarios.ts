import type { Scenario } from 'adcp-codegen/runtime';
import { auditObservations } from '../creatives/provenance.js';
import { findTool } from '../spec/index.js';
import { forceAccountStatus, forceCreativeStatus, forceMediaBuyStatus } from './force.js';
import { lifecycleScenarios } from './lifecycle.js';
import { seedCreativeFormat, seedPricingOption, seedProduct } from './seed-catalogue.js';
import { seedAccount, seedCreative, seedMediaBuy } from './seed-state.js';
import { simulateBudgetSpend, simulateDelivery } from './simulate.js';
import { lockedCreative } from './targets.js';

/** What `comply_test_controller` can do. The runtime serves it only with `ADCP_SANDBOX=1`. */
export const accountScenarios: Record<string, Scenario> = {
  seed_account: seedAccount,
  force_account_status: forceAccountStatus,
};

export function sellerScenarios(): Record<string, Scenario> {
  return { ...buyScenarios, ...(findTool('buy_products') && lifecycleScenarios) };
}

const buyScenarios: Record<string, Scenario> = {
  seed_product: seedProduct,
  seed_pricing_option: seedPricingOption,
  seed_creative_format: seedCreativeFormat,
  seed_creative: seedCreative,
  seed_media_buy: seedMediaBuy,
  force_creative_status: forceCreativeStatus,
  force_media_buy_status: forceMediaBuyStatus,
  simulate_delivery: simulateDelivery,
  simulate_budget_spend: simulateBudgetSpend,

  async query_provenance_audit_observations(params, context) {
    const { creative } = await context.transaction(() => lockedCreative(params, context));
    return {
      creative_id: creative.asset.creative_id,
      audit_observations: auditObservations(creative.asset, context.services.catalogue.agent_url),
    };
  },
};
