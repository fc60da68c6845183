import * as v from '../../support/validation.js';

export function isStartTiming(value: unknown): boolean {
  return v.confirm(checkStartTiming(value), checkStartTiming, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateStartTiming(value: unknown): v.Issue[] {
  return v.issues(checkStartTiming(value), checkStartTiming, value);
}

export const StartTimingSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateStartTiming);

export function checkStartTiming(value: unknown, report?: v.Report): boolean {
  return +matchStartTimingString(value) + +matchStartTimingString2(value) === 1 ||
    v.unmatched(report, 'oneOf', value, [matchStartTimingString, matchStartTimingString2]);
}

function matchStartTimingString(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.constant(value, 'asap', report);
}

function matchStartTimingString2(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.dateTime(value, report);
}
