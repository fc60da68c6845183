import { tooDeep, toPlainJson } from './copy.js';
import type { Issue } from './issue.js';
import { isPlain, isSettled, maxDepth, trusting } from './plain-json.js';
import { Report, type Check } from './report.js';

// The caller runs the check and passes its verdict in. One shared call site would be slower.

/** The final verdict on a value. */
export function confirm(verdict: boolean, check: Check, value: unknown): boolean {
  return isSettled() ? verdict : examine(check, value, true).length === 0;
}

export function issues(verdict: boolean, check: Check, value: unknown): Issue[] {
  const isSure = isSettled();
  return isSure && verdict ? [] : examine(check, value, !isSure);
}

function examine(check: Check, given: unknown, mayPass: boolean): Issue[] {
  const report = Report.start();
  const isUsable = isPlain(given, maxDepth);
  const value = isSettled() && isUsable ? given : toPlainJson(given, report);
  if (report.findings.length === 0 && !(mayPass && trusting(check, value))) {
    trusting(check, value, report);
    // A check fails without a finding only if it runs out of stack.
    if (report.findings.length === 0) tooDeep(report);
  }
  return toIssues(report);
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
