import { fail, kindOf, listed } from './messages.js';
import { own, reportMissing } from './objects.js';
import type { Check, Finding, Report } from './report.js';
import type { Fields } from './plain-json.js';
import { describeChoices, notAChoice } from './values.js';

// These two serve unions with too many arms to spell out.

export function anyOf<Value>(value: Value, arms: readonly Check<Value>[]): boolean {
  return arms.some((arm) => arm(value));
}

export function oneOf<Value>(value: Value, arms: readonly Check<Value>[]): boolean {
  return arms.filter((arm) => arm(value)).length === 1;
}

/** A tagged union whose tag is absent or selects no arm. */
export function wrongTag(
  report: Report | undefined,
  value: Fields,
  key: string,
  tags: ReadonlySet<unknown>,
): boolean {
  if (!report) return false;
  const tag = own(value, key);
  if (tag !== undefined) return notAChoice(report.known(value, key), tag, tags);
  return reportMissing(report, value, key, 'required', ` and must be ${describeChoices(tags)}`);
}

/** Explains a failed union by the arm that the value most likely meant. */
export function unmatched<Value>(
  report: Report | undefined,
  keyword: 'anyOf' | 'oneOf',
  value: Value,
  arms: readonly Check<Value>[],
): boolean {
  return report !== undefined && !report.isFull && explainUnion(report, keyword, value, arms);
}

function explainUnion<Value>(
  report: Report,
  keyword: string,
  value: Value,
  arms: readonly Check<Value>[],
): boolean {
  const trials = arms.map((arm) => report.trial(arm, value));
  if (trials.some((trial) => trial.findings.length === 0)) {
    const matches = trials.flatMap((trial, index) => (trial.findings[0] ? [] : String(index + 1)));
    const message = `must match exactly one option, but matches options ${listed(matches, 'and')}`;
    return fail(report, keyword, message);
  }
  const ofRightType = trials.filter((trial) => !trial.findings.some(isWrongType));
  if (ofRightType.length === 0) {
    const expected = joinExpected(trials.flatMap((trial) => trial.findings.filter(isWrongType)));
    const message = `must be ${expected}, not ${kindOf(value)}`;
    return report.add({ keyword: 'type', expected, message });
  }
  const closest = closestOf(ofRightType);
  return reportAlternatives(report, keyword, closest) ?? report.adopt(closest[0] ?? report);
}

function isWrongType({ depth, fault }: Finding): boolean {
  return depth === 0 && fault.keyword === 'type';
}

function joinExpected(findings: readonly Finding[]): string {
  return listed([...new Set(findings.map(({ fault }) => fault.expected ?? ''))], 'or');
}

const shapeKeywords = ['required', 'not', 'false', 'additionalProperties', 'unevaluatedProperties'];

/** Higher is closer: tags count first, then how well the fields fit, then the number of faults. */
function closeness({ findings, matchedTags, knownFields }: Report): number {
  let wrongTags = 0;
  let misfits = 0;
  for (const { depth, fault } of findings) {
    if (depth === 1 && fault.keyword === 'const') wrongTags++;
    else if (depth === 0 || (depth === 1 && shapeKeywords.includes(fault.keyword))) misfits++;
  }
  return (matchedTags - wrongTags) * 1e7 + (knownFields - misfits) * 1e3 - findings.length;
}

function closestOf(trials: readonly Report[]): Report[] {
  const scores = trials.map(closeness);
  const best = Math.max(...scores);
  return trials.filter((_, index) => scores[index] === best);
}

/** Arms that tie, each one step from a match, are offered as alternatives. */
function reportAlternatives(
  report: Report,
  keyword: string,
  trials: readonly Report[],
): false | undefined {
  if (trials.length === 1 || trials.some((trial) => trial.findings.length > 1)) return undefined;
  const findings = trials.map((trial) => trial.findings[0] as Finding);
  const first = findings[0] as Finding;
  const messages = [...new Set(findings.map(({ fault }) => fault.message))];
  if (messages.length === 1) return undefined;
  if (findings.every(({ pointer, fault }) => pointer === first.pointer && fault.expected)) {
    const expected = joinExpected(findings);
    report.include([{ ...first, fault: { keyword, expected, message: `must be ${expected}` } }]);
    return false;
  }
  if (!findings.every(({ depth, fault }) => depth === 1 && fault.keyword === 'required')) {
    return undefined;
  }
  return report.add({
    keyword,
    message: messages.join(', or '),
    improve(searches) {
      return findings.map(({ fault }) => fault.improve?.(searches)).find(Boolean);
    },
  });
}

/** The schema `false`. */
export function nothing(_value: unknown, report?: Report): boolean {
  return fail(report, 'false', 'is not allowed here');
}

/** `not`; `what` describes the values that it rules out. */
export function excluded(report: Report | undefined, what: string): boolean {
  return report !== undefined && fail(report, 'not', `must not be a value ${what}`);
}
