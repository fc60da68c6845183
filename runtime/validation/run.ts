import { misfitIssue, toPlainJson, type Misfit } from './copy.js';
import type { Issue } from './issue.js';
import { nearest, nearestField } from './nearest.js';
import { isPlain, isSettled, maxDepth, trusting, type Fields } from './plain-json.js';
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

/** For a schema whose module exports only its check. */
export function validator(check: Check): (value: unknown) => Issue[] {
  return (value) => issues(check(value), check, value);
}

function asPlainJson(given: unknown, misfits: Misfit[]): unknown {
  const isUsable = isPlain(given, maxDepth);
  return isSettled() && isUsable ? given : toPlainJson(given, misfits);
}

// Apart from `examine`, so that a bundle that asks only for verdicts has no reports in it.
function passesWithCare(check: Check, given: unknown): boolean {
  const misfits: Misfit[] = [];
  const value = asPlainJson(given, misfits);
  return misfits.length === 0 && trusting(check, value);
}

function examine(check: Check, given: unknown, mayPass: boolean): Issue[] {
  const misfits: Misfit[] = [];
  const value = asPlainJson(given, misfits);
  if (misfits.length > 0 || (mayPass && trusting(check, value))) return misfits.map(misfitIssue);
  const report = new Report();
  trusting(check, value, report);
  // A check fails without a finding only if it runs out of stack.
  if (report.findings.length === 0) return [misfitIssue({ pointer: '', isTooDeep: true })];
  return toIssues(report);
}

const mostKeysSearched = 200;

function toIssues(report: Report): Issue[] {
  const undeclaredKeys = (owner: Fields) => {
    const declared = report.declaredKeys(owner);
    const keys = Object.keys(owner).slice(0, mostKeysSearched);
    return keys.filter((key) => !declared.includes(key) && owner[key] !== undefined);
  };
  const searches = { nearest, nearestField, undeclaredKeys };
  const found: Issue[] = [];
  for (const { pointer, fault } of report.findings) {
    const message = fault.improve?.(searches) ?? fault.message;
    // Two schemas for one field often agree.
    if (found.some((issue) => issue.pointer === pointer && issue.message === message)) continue;
    found.push({ pointer, keyword: fault.keyword, message });
  }
  return found;
}
