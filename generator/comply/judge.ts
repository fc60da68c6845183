import { exceptionFor } from './exceptions.js';
import { failuresOf, type Finding, type Results, skipsOf } from './results.js';

export interface Verdict {
  isPass: boolean;
  passed: number;
  /** The fewest steps that must pass. */
  least: number;
  passedIn: Map<string, number>;
  failed: Finding[];
  /** With the evidence for the exception as the reason. */
  excepted: Finding[];
  skipped: Finding[];
}

/** A run passes if every failure is a known exception, and at least `least` steps pass. */
export function judge(results: Results, least: number, release = ''): Verdict {
  const failed: Finding[] = [];
  const excepted: Finding[] = [];
  for (const failure of failuresOf(results)) {
    const exception = exceptionFor(failure, results.assessment.agent_profile?.tools ?? [], release);
    if (exception) excepted.push({ ...failure, reason: exception.evidence });
    else failed.push(failure);
  }
  const passed = results.assessment.summary.steps_passed ?? 0;
  return {
    isPass: failed.length === 0 && passed >= least,
    passed,
    least,
    passedIn: new Map(results.storyboards.map((each) => [each.storyboard_id, each.passed_count])),
    failed,
    excepted,
    skipped: [...skipsOf(results)],
  };
}
