import type { Issue } from './issue.js';
import { forgetOutcomes } from './memo.js';
import { isPlainJson, tooDeep, toPlainJson } from './plain-json.js';
import { Report, type Check } from './report.js';

export function accepts(check: Check, value: unknown): boolean {
  return isPlainJson(value) ? passes(check, value) : explainUnusual(check, value).length === 0;
}

export function issues(check: Check, value: unknown): Issue[] {
  if (!isPlainJson(value)) return explainUnusual(check, value);
  return passes(check, value) ? [] : explain(check, value);
}

function explainUnusual(check: Check, value: unknown): Issue[] {
  const report = Report.start();
  const copy = toPlainJson(value, report);
  if (report.findings.length > 0) return toIssues(report);
  return passes(check, copy) ? [] : explain(check, copy);
}

function passes(check: Check, value: unknown, report?: Report): boolean {
  try {
    return check(value, report);
  } catch (error) {
    // Within the depth limit, only a long chain of schemas at each level can use up the stack.
    if (error instanceof RangeError) return report ? tooDeep(report) : false;
    throw error;
  } finally {
    forgetOutcomes();
  }
}

function explain(check: Check, value: unknown): Issue[] {
  const report = Report.start();
  passes(check, value, report);
  // The verdict stands even if only the first pass ran out of stack.
  if (report.findings.length === 0) tooDeep(report);
  return toIssues(report);
}

function toIssues(report: Report): Issue[] {
  const isDeclared = (owner: object, key: string): boolean => report.isDeclared(owner, key);
  const found: Issue[] = [];
  for (const { pointer, fault } of report.findings) {
    const message = fault.improve?.(isDeclared) ?? fault.message;
    // Two schemas for one field often agree.
    if (found.some((issue) => issue.pointer === pointer && issue.message === message)) continue;
    found.push({ pointer, keyword: fault.keyword, message });
  }
  return found;
}
