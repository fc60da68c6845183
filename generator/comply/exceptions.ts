import type { Finding } from './results.js';

interface Exception {
  storyboard: string;
  steps: string[];
  /** Part of the runner's message. The same step failing in another way still counts. */
  symptom: string;
  /** A tool with which an agent can pass the step, and so is not excused. */
  unlessServes?: string;
  evidence: string;
}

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
    unlessServes: 'get_products',
    evidence:
      "The storyboard's fault. It demands that one of two get_products steps passed, though it " +
      'skips both for an agent that has no get_products.',
  },
  {
    storyboard: 'signals_baseline/get_signals_async',
    steps: ['complete_signals_task'],
    symptom: 'INVALID_PARAMS',
    evidence:
      'The storyboard\'s fault. The result that it forces has signal_id.source "agent_native", ' +
      'where core/signal-id.json allows "catalog" or "agent". The server sends no invalid result.',
  },
];

export function exceptionFor(
  { storyboard, step, reason }: Finding,
  tools: string[],
): Exception | undefined {
  return exceptions.find(
    (each) =>
      each.storyboard === storyboard &&
      each.steps.includes(step) &&
      reason.includes(each.symptom) &&
      !tools.some((tool) => tool === each.unlessServes),
  );
}
