import type { Finding } from './results.js';

interface Exception {
  storyboard: string;
  steps: string[];
  /** Part of the runner's message. The same step failing in another way still counts. */
  symptom: string;
  /** The line of releases whose run has the fault, where the same failure is real in others. */
  release?: string;
  /** Tools, with any one of which an agent can pass the step, and so is not excused. */
  unlessServes?: string[];
  /** Part of a reply that claims the feature under test. Such an agent is not excused. */
  unlessClaims?: string;
  /** Part of a reply that the spec allows. No other reply is excused. */
  onlyIfReplies?: string;
  evidence: string;
}

const UNSEEDED =
  "The storyboard's fault. It buys a product by a fixed id, and neither seeds nor finds it.";
const UNGOVERNED =
  "The runner's fault. It skips sync_plans and sync_governance for a seller, so the account has no " +
  'governance agent that could deny the buy.';

/** Steps that no agent can pass on loopback: the runner is at fault, or they need a public host. */
const exceptions: Exception[] = [
  {
    storyboard: 'webhook_emission',
    steps: ['fetch_brand_json', 'assert_webhook_signing_key_present'],
    symptom: 'identity.brand_json_url missing',
    evidence:
      'Needs an HTTPS host. The schema allows only an https:// brand_json_url, so a server ' +
      'declares it only when PUBLIC_URL is one.',
  },
  {
    storyboard: 'media_buy_seller/provenance_truth_of_claim',
    steps: ['sync_creatives_contradicted'],
    symptom: 'expected "failed", got "created"',
    evidence:
      'Needs a public host. Only the verifier at governance.encypher.seller.example can say ' +
      'that the image is AI-generated, and the step differs from the next only in its URL.',
  },
  {
    storyboard: 'comply_controller_mode_gate',
    steps: ['deny_live_caller'],
    symptom: 'got "NOT_FOUND"',
    evidence:
      "The runner's fault. The step is meant to use the key of acme-outdoor-live.yaml, but a run " +
      'has one test kit. With the sandbox key, deterministic_testing demands NOT_FOUND for this call.',
  },
  {
    storyboard: 'webhook_emission',
    steps: ['assert_synchronous_completion_handled'],
    symptom: 'got []',
    unlessServes: ['get_products'],
    evidence:
      "The storyboard's fault. It demands that one of two get_products steps passed, though it " +
      'skips both for an agent that has no get_products.',
  },
  {
    storyboard: 'security_baseline',
    steps: ['assert_mechanism'],
    symptom: 'No auth mechanism was verified',
    unlessServes: [
      'list_creatives',
      'get_media_buy_delivery',
      'list_authorized_properties',
      'get_signals',
      'list_property_lists',
      'list_collection_lists',
      'list_content_standards',
    ],
    evidence:
      "The runner's fault. It tries keys only on the seven tools of its PROBE_TASK_ALLOWLIST. For " +
      'an agent with none of them it skips every probe, and then demands that one passed.',
  },
  {
    storyboard: 'creative/evaluator_auth',
    steps: ['get_capabilities'],
    symptom: 'did not resolve to a usable value',
    unlessClaims: '"supports_evaluator":true',
    evidence:
      "The storyboard's fault. It says that an agent without the experimental evaluator skips it, " +
      'but its first step captures fields that only an agent with one has.',
  },
  {
    storyboard: 'agent_notification_configs',
    steps: ['get_capabilities_declares_agent_notifications'],
    symptom: 'expected true, got null',
    unlessServes: ['sync_agent_notification_configs'],
    evidence:
      "The runner's fault. The storyboard requires the optional sync_agent_notification_configs, " +
      'but runs if any one of its required_tools is served, and get_adcp_capabilities is one.',
  },
  {
    storyboard: 'creative/native_localization',
    steps: ['get_capabilities'],
    symptom: 'backed by a creative library',
    unlessServes: ['sync_creatives'],
    evidence:
      "The runner's fault. The storyboard requires the optional sync_creatives, but runs if any " +
      'one of its required_tools is served, and get_adcp_capabilities is one.',
  },
  {
    storyboard: 'notification_config_event_scope',
    steps: ['sync_accounts_rejects_scheduled_account_notification'],
    symptom: 'INVALID_REQUEST: The request is not valid',
    release: '3.2',
    evidence:
      "The storyboard's fault. Its narrative says that the request breaks the 3.2 schema on " +
      'purpose and must be rejected, which it is. Its checks still expect the reply of 3.1, where the request was valid.',
  },
  {
    storyboard: 'media_buy_seller/canonical_formats',
    steps: ['create_media_buy_with_direct_canonical_selector'],
    symptom: '"accepted":true,"local_satisfied":false',
    evidence:
      "The runner's fault. The buy was accepted, as the step demands. local_satisfied is the " +
      "runner's own comparison of the storyboard's request with the storyboard's fixture.",
  },
  {
    storyboard: 'media_buy_seller/create_media_buy_async_lifecycle',
    steps: ['get_submitted_media_buy_task'],
    symptom: 'REFERENCE_NOT_FOUND',
    evidence:
      "The runner's fault. It sends the order under the account test.example in place of the " +
      "storyboard's, and asks for the task under the storyboard's. get_products_async demands this answer for another account's task.",
  },
  {
    storyboard: 'media_buy_seller/bidding_policy_placement',
    steps: ['create_media_buy_with_bidding'],
    symptom: 'where `bid_price` is present',
    evidence:
      "The runner's fault. It adds a bid_price to the storyboard's first package, and " +
      'create-media-buy-request.json forbids that beside bidding.',
  },
  {
    storyboard: 'media_buy_seller/read_filter_behavior',
    steps: ['reject_empty_delivery_range'],
    symptom: 'VALIDATION_ERROR: start_date',
    release: '3.2',
    evidence:
      "The storyboard's fault. It says that the range must be rejected with VALIDATION_ERROR, " +
      'which it is, but the step lacks expect_error, so the runner demands a successful report.',
  },
  {
    storyboard: 'media_buy_seller/get_products_rejected',
    steps: ['get_products_rejected'],
    symptom: 'expected "rejected", got "failed"',
    evidence:
      "The storyboard's fault. It pins 3.2-beta.4 in the storyboards of beta.5. A pre-release is " +
      'matched exactly, and no earlier release has the rejected reply.',
  },
  {
    storyboard: 'media_buy_seller/inline_creatives_without_sync',
    steps: ['get_products_legacy_format'],
    symptom: 'expected "products[0].format_ids[0].id", got null',
    release: '3.2',
    evidence:
      "The runner's fault. On 3.2 its client removes format_ids from every product unless the " +
      'step sets response_projection: raw, which this one does not.',
  },
  {
    storyboard: 'deterministic_testing',
    steps: ['create_media_buy'],
    symptom: 'PRODUCT_NOT_FOUND',
    release: '3.0',
    evidence: UNSEEDED,
  },
  {
    storyboard: 'media_buy_seller/governance_conditions',
    steps: ['create_media_buy_conditions'],
    symptom: 'PRODUCT_NOT_FOUND',
    release: '3.0',
    evidence: UNSEEDED,
  },
  {
    storyboard: 'media_buy_seller/governance_denied',
    steps: ['create_media_buy_denied'],
    symptom: 'expected "GOVERNANCE_DENIED", got null',
    release: '3.0',
    unlessServes: ['sync_plans'],
    evidence: UNGOVERNED,
  },
  {
    storyboard: 'media_buy_seller/governance_denied_recovery',
    steps: ['create_media_buy_denied'],
    symptom: 'expected "GOVERNANCE_DENIED", got null',
    release: '3.0',
    unlessServes: ['sync_plans'],
    evidence: UNGOVERNED,
  },
  {
    storyboard: 'pagination_integrity_creative_formats',
    steps: ['first_page'],
    symptom: 'total_count MUST equal the seeded set size',
    release: '3.0',
    evidence:
      "The storyboard's fault. It counts on the seller having no format but the two that it seeds. " +
      'In 3.1.18 it searches for those two by name.',
  },
  {
    storyboard: 'signals_baseline/get_signals_async',
    steps: ['complete_signals_task'],
    symptom: 'INVALID_PARAMS',
    evidence:
      'The storyboard\'s fault. The result that it forces has signal_id.source "agent_native", ' +
      'where core/signal-id.json allows "catalog" or "agent". The server sends no invalid result.',
  },
  ...Object.entries({
    inline_creatives_without_sync: 'create_buy_with_canonical_inline_creative',
    invalid_transitions: 'create_buy',
    pending_creatives_to_start: 'create_buy_no_creatives',
  }).map(([scenario, step]) => ({
    storyboard: `media_buy_seller/${scenario}`,
    steps: [step],
    symptom: 'expected "media_buy_id", got null',
    onlyIfReplies: '"status":"submitted"',
    evidence:
      "The storyboard's fault. It seeds no product, buys the first that it finds, and expects a " +
      'buy at once. The schema lets an order that needs approval be answered with a task.',
  })),
];

export function exceptionFor(
  { storyboard, step, reason, exchange }: Finding,
  tools: string[],
  release: string,
): Exception | undefined {
  const reply = JSON.stringify(exchange?.reply) ?? '';
  return exceptions.find(
    (each) =>
      each.storyboard === storyboard &&
      each.steps.includes(step) &&
      reason.includes(each.symptom) &&
      release.startsWith(each.release ?? '') &&
      !each.unlessServes?.some((tool) => tools.includes(tool)) &&
      reply.includes(each.onlyIfReplies ?? '') &&
      !(each.unlessClaims && reply.includes(each.unlessClaims)),
  );
}
