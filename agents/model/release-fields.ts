import type {
  AcceptProposalRequest,
  BuyProductsRequest,
  ControlMediaBuyRequest,
  PackageControl,
  ProductDiscoveryCriteria,
  ProposalRefinement,
  RequestProposalsRequest,
} from '../spec/index.js';
import { envelope as sharedEnvelope } from './field-lists.js';

/* What the core does with the fields that AdCP 3.2 adds, up to 3.2.11. See field-lists.ts. */

export interface ReleaseSubjects {
  buy_products: BuyProductsRequest;
  purchase: BuyProductsRequest['purchases'][number];
  control_media_buy: ControlMediaBuyRequest;
  package_control: PackageControl;
  request_proposals: RequestProposalsRequest;
  refinement: ProposalRefinement;
  accept_proposal: AcceptProposalRequest;
  criteria: ProductDiscoveryCriteria;
}

const envelope = { ...sharedEnvelope, governance_context: 'honoured' } as const;

// A cap is refused unless `supported.dailyCaps` holds, and so is any allocation but a fixed one.
const buyControls = {
  governance_context: 'honoured',
  name: 'honoured',
  total_budget: 'honoured',
  daily_budget_cap: 'honoured',
  budget_cap_timezone: 'honoured',
  budget_allocation: 'honoured',
  pacing: 'honoured',
  bidding: 'honoured',
  frequency_cap: 'unsupported',
} as const;

const packageControls = {
  daily_budget_cap: 'honoured',
  bidding: 'honoured',
  min_spend_target: 'unsupported',
} as const;

const evidence = {
  audience_evidence_requirements: 'unsupported',
  audience_evidence_pins: 'unsupported',
} as const;

const searchTerms = {
  targeting_overlay: 'honoured',
  required_overlay_support: 'honoured',
  media_buy_frequency_cap: 'unsupported',
  required_media_buy_support: 'unsupported',
  // It is for matching a seller's published policies, and this one publishes none.
  acceptance_context: 'ignored',
} as const;

export const releaseFields = {
  create_media_buy: { ...buyControls, proposal_id: 'honoured', opportunity: 'honoured' },
  update_media_buy: buyControls,
  sync_creatives: { assignment_operations: 'honoured' },
  package: { ...packageControls, ...evidence },
  package_update: packageControls,
  creative_assignment: {
    rotation_mode: 'unsupported',
    group_id: 'unsupported',
    sequence_position: 'unsupported',
  },
  get_products: searchTerms,
  get_media_buys: { indicator_types: 'unsupported' },
  get_media_buy_delivery: {
    requested_metrics: 'unsupported',
    reporting_revision_id: 'unsupported',
    pagination: 'unsupported',
  },

  buy_products: {
    ...envelope,
    ...buyControls,
    brand: 'honoured',
    advertiser_industry: 'honoured',
    feed_version: 'honoured',
    pricing_version: 'honoured',
    purchases: 'honoured',
    start_time: 'honoured',
    end_time: 'honoured',
    paused: 'honoured',
    purchase_order_ref: 'honoured',
    agency_estimate_number: 'honoured',
    invoice_recipient: 'honoured',
    reporting_webhook: 'honoured',
    opportunity: 'honoured',
  },
  purchase: {
    ...packageControls,
    ...evidence,
    product_id: 'honoured',
    pricing_option_id: 'honoured',
    pricing: 'honoured',
    format_option_refs: 'honoured',
    budget: 'honoured',
    impressions: 'honoured',
    start_time: 'honoured',
    end_time: 'honoured',
    pacing: 'honoured',
    targeting_overlay: 'honoured',
    optimization_goals: 'honoured',
    agency_estimate_number: 'honoured',
    measurement_terms: 'honoured',
    performance_standards: 'honoured',
    context: 'honoured',
    ext: 'honoured',
    catalog_ids: 'unsupported',
  },
  control_media_buy: {
    ...envelope,
    ...buyControls,
    media_buy_id: 'honoured',
    revision: 'honoured',
    paused: 'honoured',
    canceled: 'honoured',
    cancellation_reason: 'honoured',
    packages: 'honoured',
    reporting_webhook: 'honoured',
  },
  package_control: {
    ...packageControls,
    package_id: 'honoured',
    budget: 'honoured',
    impressions: 'honoured',
    pacing: 'honoured',
    paused: 'honoured',
    canceled: 'honoured',
    cancellation_reason: 'honoured',
    targeting_overlay: 'honoured',
    optimization_goals: 'honoured',
    catalog_ids: 'unsupported',
    keyword_targets_add: 'unsupported',
    keyword_targets_remove: 'unsupported',
    negative_keywords_add: 'unsupported',
    negative_keywords_remove: 'unsupported',
  },
  request_proposals: {
    ...envelope,
    brand: 'honoured',
    brief: 'honoured',
    criteria: 'honoured',
    opportunity: 'honoured',
    // It names a conversation, and each call here stands alone.
    context_id: 'ignored',
  },
  refinement: {
    proposal_id: 'honoured',
    action: 'honoured',
    change_kind: 'honoured',
    constraints: 'honoured',
    product_changes: 'honoured',
    alternatives: 'honoured',
    ask: 'honoured',
    criteria: 'honoured',
    // No proposal has such a cap.
    remove_media_buy_frequency_cap: 'ignored',
  },
  accept_proposal: {
    ...envelope,
    proposal_id: 'honoured',
    proposal_terms_digest: 'honoured',
    name: 'honoured',
    total_budget: 'honoured',
    daily_budget_cap: 'honoured',
    budget_cap_timezone: 'honoured',
    purchase_order_ref: 'honoured',
    reporting_webhook: 'honoured',
    opportunity: 'honoured',
    io_acceptance: 'unsupported',
  },
  criteria: {
    ...searchTerms,
    product_ids: 'honoured',
    offer_filters: 'honoured',
    policy_ids: 'honoured',
    ext: 'ignored',
    outcome_target: 'unsupported',
    catalog: 'unsupported',
  },
} as const;
