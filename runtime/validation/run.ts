import { tooDeep, toPlainJson } from './copy.js';
import type { Issue } from './issue.js';
import { isPlain, isSettled, maxDepth, trusting } from './plain-json.js';
import { Report, type Check } from './report.js';

// The caller runs the check and passes its verdict in. One shared call site would be slower.

/** The final verdict on a value. */
export function confirm(verdict: boolean, check: Check, value: unknown): boolean {
  return isSettled() ? verdict : passesWithCare(check, value);
}

export function issues(verdict: boolean, check: Check, value: unknown): Issue[] {
  const isSure = isSettled();
  return isSure && verdict ? [] : examine(check, value, !isSure);
}

function asPlainJson(given: unknown, found: Issue[]): unknown {
  const isUsable = isPlain(given, maxDepth);
  return isSettled() && isUsable ? given : toPlainJson(given, found);
}

// Apart from `examine`, so that a bundle that asks only for verdicts has no reports in it.
function passesWithCare(check: Check, given: unknown): boolean {
  const found: Issue[] = [];
  const value = asPlainJson(given, found);
  return found.length === 0 && trusting(check, value);
}

function examine(check: Check, given: unknown, mayPass: boolean): Issue[] {
  const found: Issue[] = [];
  const value = asPlainJson(given, found);
  if (found.length > 0 || (mayPass && trusting(check, value))) return found;
  const report = new Report();
  trusting(check, value, report);
  // A check fails without a finding only if it runs out of stack.
  return report.findings.length > 0 ? toIssues(report) : [tooDeep('')];
}

function toIssues(report: Report): Issue[] {
  const declaredKeys = report.declaredKeys.bind(report);
  const found: Issue[] = [];
  for (const { pointer, fault } of report.findings) {
    const message = fault.improve?.(declaredKeys) ?? fault.message;
    // Two schemas for one field often agree.
    if (found.some((issue) => issue.pointer === pointer && issue.message === message)) continue;
    found.push({ pointer, keyword: fault.keyword, message });
  }
  return found;
}
