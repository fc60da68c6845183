import type { Check, Report } from './report.js';

interface Outcome {
  valid: boolean;
  trial?: Report;
}

let outcomes: Map<Check, Map<unknown, Outcome>> | undefined;

/** Runs a check once for each value. Branches that share a subschema would else be exponential. */
export function once(check: Check, value: unknown, report?: Report): boolean {
  outcomes ??= new Map();
  let byValue = outcomes.get(check);
  if (!byValue) outcomes.set(check, (byValue = new Map<unknown, Outcome>()));
  let outcome = byValue.get(value);
  if (!outcome) byValue.set(value, (outcome = { valid: check(value) }));
  if (!report) return outcome.valid;
  outcome.trial ??= report.trial(check, value);
  return report.adopt(outcome.trial);
}

/** Ends a run: the value may change before the next. */
export function forgetOutcomes(): void {
  outcomes = undefined;
}
