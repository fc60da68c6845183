import type { FieldName, Treatment } from 'adcp-codegen/runtime';
import type {
  CreateMediaBuyRequest,
  CreativeAssignment,
  GetMediaBuyDeliveryRequest,
  GetMediaBuysRequest,
  GetProductsRequest,
  PackageRequest,
  PackageUpdate,
  SyncCreativesRequest,
  UpdateMediaBuyRequest,
} from '../spec/index.js';
import type { releaseFields, ReleaseSubjects } from './release-fields.js';

/*
 * What the core does with each field of a request. A tool that spends refuses an unsupported one,
 * and a tool that reads names it in `errors[]`. If your spec has a field that is not here, `tsc`
 * asks for it under `fields` in your seller's definition. release-fields.ts has those after 3.1.
 */

export interface Subjects extends ReleaseSubjects {
  create_media_buy: CreateMediaBuyRequest;
  update_media_buy: UpdateMediaBuyRequest;
  sync_creatives: SyncCreativesRequest;
  package: PackageRequest;
  package_update: PackageUpdate;
  creative_assignment: CreativeAssignment;
  get_products: GetProductsRequest;
  get_media_buys: GetMediaBuysRequest;
  get_media_buy_delivery: GetMediaBuyDeliveryRequest;
}

export const envelope = {
  adcp_version: 'honoured',
  adcp_major_version: 'honoured',
  idempotency_key: 'honoured',
  account: 'honoured',
  context: 'honoured',
  push_notification_config: 'honoured',
  // Vendors' extensions. The spec has a seller pass over those that it does not know.
  ext: 'ignored',
} as const;

const packageTerms = {
  budget: 'honoured',
  pacing: 'honoured',
  bid_price: 'honoured',
  impressions: 'honoured',
  start_time: 'honoured',
  end_time: 'honoured',
  paused: 'honoured',
  optimization_goals: 'honoured',
  targeting_overlay: 'honoured',
  creative_assignments: 'honoured',
  creatives: 'honoured',
  context: 'honoured',
  ext: 'honoured',
  catalogs: 'unsupported',
} as const;

export const coreFields = {
  create_media_buy: {
    ...envelope,
    brand: 'honoured',
    packages: 'honoured',
    total_budget: 'honoured',
    start_time: 'honoured',
    end_time: 'honoured',
    paused: 'honoured',
    plan_id: 'honoured',
    invoice_recipient: 'honoured',
    po_number: 'honoured',
    agency_estimate_number: 'honoured',
    advertiser_industry: 'honoured',
    reporting_webhook: 'honoured',
    proposal_id: 'unsupported',
    io_acceptance: 'unsupported',
    artifact_webhook: 'unsupported',
  },
  update_media_buy: {
    ...envelope,
    media_buy_id: 'honoured',
    revision: 'honoured',
    paused: 'honoured',
    canceled: 'honoured',
    cancellation_reason: 'honoured',
    start_time: 'honoured',
    end_time: 'honoured',
    packages: 'honoured',
    new_packages: 'honoured',
    invoice_recipient: 'honoured',
    reporting_webhook: 'honoured',
  },
  sync_creatives: {
    ...envelope,
    creatives: 'honoured',
    creative_ids: 'honoured',
    assignments: 'honoured',
    delete_missing: 'honoured',
    dry_run: 'honoured',
    validation_mode: 'honoured',
  },
  package: {
    ...packageTerms,
    adcp_version: 'ignored',
    adcp_major_version: 'ignored',
    product_id: 'honoured',
    pricing_option_id: 'honoured',
    format_ids: 'honoured',
    format_option_refs: 'honoured',
    format_kind: 'honoured',
    params: 'honoured',
    measurement_terms: 'honoured',
    agency_estimate_number: 'honoured',
    performance_standards: 'unsupported',
    committed_metrics: 'unsupported',
  },
  package_update: {
    ...packageTerms,
    package_id: 'honoured',
    canceled: 'honoured',
    cancellation_reason: 'honoured',
    keyword_targets_add: 'unsupported',
    keyword_targets_remove: 'unsupported',
    negative_keywords_add: 'unsupported',
    negative_keywords_remove: 'unsupported',
  },
  creative_assignment: {
    creative_id: 'honoured',
    weight: 'honoured',
    placement_refs: 'honoured',
    placement_ids: 'honoured',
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
  },
} as const satisfies Record<
  Exclude<keyof Subjects, keyof ReleaseSubjects>,
  Record<string, Treatment>
>;

export type FieldLists = { [Subject in keyof Subjects]: Record<string, Treatment> };

type Unlisted<Subject extends keyof Subjects> = Exclude<
  FieldName<Subjects[Subject]>,
  Listed<typeof coreFields, Subject> | Listed<typeof releaseFields, Subject>
>;

type Listed<Lists, Subject> = Subject extends keyof Lists ? keyof Lists[Subject] : never;

/** The fields that your spec has and the core does not know. */
export type NewFields = {
  [Subject in keyof Subjects as [Unlisted<Subject>] extends [never] ? never : Subject]: {
    [Name in Unlisted<Subject>]: Treatment;
  };
};

export type FieldChanges = {
  [Subject in keyof Subjects]?: { [Name in FieldName<Subjects[Subject]>]?: Treatment };
};
