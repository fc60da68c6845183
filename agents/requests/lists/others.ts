import { envelope } from './envelope.js';

const searchTerms = {
  targeting_overlay: 'honoured',
  required_overlay_support: 'honoured',
  media_buy_frequency_cap: 'unsupported',
  required_media_buy_support: 'unsupported',
  // It is for matching a seller's published policies, and this one publishes none.
  acceptance_context: 'ignored',
} as const;

/** What the core does with each field of a search, a report, a proposal or an upload. */
export const otherFields = {
  sync_creatives: {
    ...envelope,
    creatives: 'honoured',
    creative_ids: 'honoured',
    assignments: 'honoured',
    delete_missing: 'honoured',
    dry_run: 'honoured',
    validation_mode: 'honoured',
    assignment_operations: 'honoured',
  },
  get_products: {
    ...envelope,
    buying_mode: 'honoured',
    brief: 'honoured',
    refine: 'honoured',
    filters: 'honoured',
    preferred_delivery_types: 'honoured',
    required_policies: 'honoured',
    pagination: 'honoured',
    // The answer is immediate, whole and the same for every brand, which meets each of these.
    time_budget: 'ignored',
    fields: 'ignored',
    if_wholesale_feed_version: 'ignored',
    if_pricing_version: 'ignored',
    brand: 'ignored',
    catalog: 'unsupported',
    property_list: 'unsupported',
    ...searchTerms,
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
  get_media_buys: {
    ...envelope,
    media_buy_ids: 'honoured',
    status_filter: 'honoured',
    include_snapshot: 'honoured',
    include_history: 'honoured',
    pagination: 'honoured',
    include_webhook_activity: 'unsupportedIfTrue',
    // It counts only beside the field above.
    webhook_activity_limit: 'ignored',
    indicator_types: 'unsupported',
  },
  get_media_buy_delivery: {
    ...envelope,
    media_buy_ids: 'honoured',
    status_filter: 'honoured',
    start_date: 'honoured',
    end_date: 'honoured',
    include_package_daily_breakdown: 'honoured',
    time_granularity: 'unsupported',
    include_window_breakdown: 'unsupportedIfTrue',
    attribution_window: 'unsupported',
    reporting_dimensions: 'unsupported',
    requested_metrics: 'unsupported',
    reporting_revision_id: 'unsupported',
    pagination: 'unsupported',
  },
  list_products: { criteria: { outcome_target: 'ignored' } },
  get_signals: {
    if_wholesale_feed_version: 'ignored',
    if_pricing_version: 'ignored',
    filters: { ext: 'unsupported' },
  },
} as const;
