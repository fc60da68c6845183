import { isRecord } from '../../runtime/json.js';

/** The parts of the runner's results that are read here. */
export interface Assessment {
  completeness?: string;
  agent_profile?: { tools: string[] };
  summary: { headline: string; steps_passed?: number };
  failures?: {
    storyboard_id: string;
    step_id: string;
    error?: string;
    validation?: { description: string; expected?: unknown; actual?: unknown };
  }[];
  storyboards_not_applicable?: string[];
  storyboards_missing_tools?: string[];
}

export interface StoryboardResult {
  storyboard_id: string;
  passed_count: number;
  phases: { steps: StepResult[] }[];
  assertions?: { passed: boolean; scope: string; description: string; error?: string }[];
}

export interface StepResult {
  step_id: string;
  task: string;
  passed: boolean;
  skipped?: boolean;
  skip_reason?: string;
  skip?: { detail?: string };
  request?: { payload: unknown };
  response?: unknown;
  response_record?: { payload: unknown };
}

/** The runner's summary, and every step of each storyboard that it ran. */
export interface Results {
  assessment: Assessment;
  storyboards: StoryboardResult[];
}

export interface Finding {
  storyboard: string;
  step: string;
  reason: string;
  /** What was sent and what came back, if the step made a call. */
  exchange?: { task: string; request: unknown; reply: unknown };
}

export function stepsOf({ phases }: StoryboardResult): StepResult[] {
  return phases.flatMap((phase) => phase.steps);
}

export function* failuresOf({ assessment, storyboards }: Results): Generator<Finding> {
  const { failures = [], summary, completeness = 'complete' } = assessment;
  for (const { storyboard_id: storyboard, step_id: step, error, validation } of failures) {
    const { description, expected, actual } = validation ?? {};
    const check = `${description}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`;
    const record = storyboards
      .filter((each) => each.storyboard_id === storyboard)
      .flatMap(stepsOf)
      .find((each) => each.step_id === step);
    yield {
      storyboard,
      step,
      reason: [error, validation && check].filter(Boolean).join(' | '),
      exchange: record && exchangeOf(record),
    };
  }
  for (const { storyboard_id: storyboard, assertions = [] } of storyboards) {
    for (const { passed, scope, description, error } of assertions) {
      if (passed || scope !== 'storyboard') continue;
      yield { storyboard, step: '(invariant)', reason: error ?? description };
    }
  }
  if (!summary.steps_passed || completeness !== 'complete') {
    yield { storyboard: '(run)', step: '(incomplete)', reason: summary.headline };
  }
}

function exchangeOf({ task, request, response, response_record }: StepResult): Finding['exchange'] {
  if (!request?.payload) return undefined;
  const reply = response_record?.payload ?? response;
  // The SDK adds the reply's text as `_message`, which repeats it all.
  return {
    task,
    request: request.payload,
    reply: isRecord(reply) ? { ...reply, _message: undefined } : reply,
  };
}

export function* skipsOf({ assessment, storyboards }: Results): Generator<Finding> {
  for (const result of storyboards) {
    for (const { step_id: step, skipped, skip_reason: kind, skip } of stepsOf(result)) {
      const reason = [kind, skip?.detail].filter(Boolean).join(': ');
      if (skipped) yield { storyboard: result.storyboard_id, step, reason };
    }
  }
  for (const storyboard of assessment.storyboards_missing_tools ?? []) {
    yield { storyboard, step: '(all)', reason: 'The agent lists none of its tools.' };
  }
  for (const storyboard of assessment.storyboards_not_applicable ?? []) {
    yield { storyboard, step: '(all)', reason: 'It is not for a release that the agent declares.' };
  }
}
