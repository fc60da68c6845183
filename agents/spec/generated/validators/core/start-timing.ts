import * as v from '../../support/validation.js';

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
