import type { ToolGuide } from '../../runtime/advertise/guide.js';
import { ANSWERED_FILTERS } from '../catalogue/filter.js';
import { examples } from './descriptions.js';

const words = (text: string) => text.trim().split(/\s+/);

/** What the core takes, but few buyers need, in whichever tool it stands. */
const RARE = words(`
  advertiser_industry invoice_recipient reporting_webhook opportunity governance_context plan_id
  budget_cap_timezone budget_allocation *.agency_estimate_number *.measurement_terms
  *.performance_standards *.provenance *.billing_entity *.notification_configs *.params
  *.packages.format_kind *.new_packages.format_kind *.placement_refs *.required_overlay_support
  accounts.operator_unit accounts.currency accounts.preferred_reporting_protocol
  *.account.operator_unit *.account.timezone *.account.currency *.macro_declarations
  *.creatives.inputs *.creatives.status *.creatives.industry_identifiers *.creatives.rights
  *.format_ids.pixel_ratio *.format_id.pixel_ratio *.assets.accessibility *.assets.focal_point
  *.frequency_cap.suppress_minutes *.purchases.pricing fields
`);

/** No check reads these. */
const MEDIA_DETAILS = words(`
  file_size_bytes container_format video_codec video_bitrate_kbps frame_rate frame_rate_type
  scan_type color_space hdr_format chroma_subsampling video_bit_depth gop_interval_seconds gop_type
  moov_atom_position has_audio audio_codec audio_sampling_rate_hz audio_channels audio_bit_depth
  audio_bitrate_kbps audio_loudness_lufs audio_true_peak_dbfs captions_url transcript_url
  audio_description_url tracking_events vpaid_enabled pixel_ratio state_id breakpoint_id
`).map((name) => `*.assets.${name}`);

export const ASSET_TYPES = words(`
  image video audio vast daast text markdown url html css javascript zip webhook brief catalog card
  published_post display_tag pixel_tracker vast_tracker daast_tracker
`);

/** What the handlers refuse themselves, beside the field lists. */
export const FIELD_GUIDES: Record<string, ToolGuide> = {
  '*': {
    first: ['packages', 'purchases', 'creatives', 'packages.targeting_overlay'],
    rare: [...RARE, ...MEDIA_DETAILS],
    unsupported: words(`
      *.creatives.localization
      *.bidding.cost_per *.bidding.roas budget_allocation.mode=seller_optimized
      *.optimization_goals.kind=event *.optimization_goals.kind=vendor_metric
    `),
    notes: {
      account: 'The same in every call.',
      advertiser_industry: 'Leave it out unless you know its AdCP code.',
      '*.geo_countries': 'ISO codes, such as GB.',
      '*.geo_regions': 'ISO codes, such as US-NY.',
    },
    // Their patterns are long, stand in most tools, and tell a model less.
    examples: {
      '*.brand.domain': [examples.account.brand.domain],
      '*.operator': [examples.account.operator],
      '*.targeting_overlay.language': [['en']],
    },
  },
  get_products: {
    first: ['filters'],
    only: { filters: ANSWERED_FILTERS },
    rare: ['push_notification_config', 'refine'],
  },
  update_media_buy: { rare: ['packages.creatives', 'new_packages.creatives'] },
  sync_accounts: {
    unsupported: words(`
      delete_missing accounts.timezone accounts.revision accounts.operator_identity
      accounts.destination_billing_entity
    `),
  },
  list_creative_formats: {
    unsupported: words(`
      publisher_domain property_id wcag_level disclosure_positions disclosure_persistence
      input_format_ids output_format_ids
    `),
  },
  list_creatives: {
    unsupported: words(`
      filters.accounts filters.concept_ids filters.has_variables filters.has_served
      filters.indicator_types filters.format_kinds filters.asset_types
    `),
  },
};

export const WITHOUT_PROPOSALS: Record<string, ToolGuide> = {
  create_media_buy: { unsupported: ['proposal_id'], notes: { total_budget: 'Not needed.' } },
};

const AS_IN_ORDER = 'As in the packages of create_media_buy.';
const oneBid = (list: string) =>
  `It is an error if \`bidding\` and \`${list}.bid_price\` are given.`;

/** AdCP 3.2 has seven more tools in the same room, so a shape that they repeat is shown less often. */
export const WITH_PROPOSALS: Record<string, ToolGuide> = {
  '*': {
    rare: words(`
      *.creatives.format_option_ref *.criteria.targeting_overlay *.refinements.criteria
      *.bidding *.packages.creatives *.new_packages.targeting_overlay *.format_option_refs
      *.packages.format_ids *.new_packages.format_ids push_notification_config
    `),
    notes: {
      'criteria.targeting_overlay': AS_IN_ORDER,
      '*.purchases.targeting_overlay': AS_IN_ORDER,
      targeting_overlay: AS_IN_ORDER,
      '*.bidding': 'Give one of automatic, bid_amount and max_bid.',
    },
    examples: { account: [examples.account], '*.bidding': [{ max_bid: 5 }] },
  },
  get_products: { rare: ['targeting_overlay'] },
  create_media_buy: {
    // The one place that shows every form of an account.
    examples: { account: [] },
    notes: {
      '': `Exactly one of these must hold: \`packages\` is given; \`proposal_id\` is given. It is an error if \`proposal_id\` and \`budget_allocation\` are given. If \`opportunity\` is given, make sure that \`proposal_id\` is given. ${oneBid('packages')} Give each package a budget.`,
    },
  },
  update_media_buy: {
    rare: ['packages.targeting_overlay'],
    notes: {
      '': `${oneBid('packages')} ${oneBid('new_packages')}`,
      new_packages: AS_IN_ORDER,
      'packages.targeting_overlay': AS_IN_ORDER,
    },
  },
  control_media_buy: {
    rare: ['packages.targeting_overlay'],
    notes: {
      'packages.targeting_overlay': AS_IN_ORDER,
      '': 'Send canceled with no other change.',
      packages: 'Each needs a change. Send canceled with no other.',
    },
  },
  provide_performance_feedback: { rare: ['producer', 'vendor', 'evidence', 'metric'] },
};
