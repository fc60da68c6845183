import * as v from '../../support/validation.js';

export function isDaastTrackingEvent(value: unknown): boolean {
  return v.confirm(checkDaastTrackingEvent(value), checkDaastTrackingEvent, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDaastTrackingEvent(value: unknown): v.Issue[] {
  return v.issues(checkDaastTrackingEvent(value), checkDaastTrackingEvent, value);
}

export const DaastTrackingEventSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDaastTrackingEvent);

const choices = /* @__PURE__ */ v.choices([
  'impression', 'creativeView', 'start', 'firstQuartile', 'midpoint', 'thirdQuartile', 'complete',
  'mute', 'unmute', 'pause', 'resume', 'rewind', 'skip', 'progress', 'clickTracking', 'customClick',
  'close', 'error', 'viewable', 'notViewable', 'viewUndetermined', 'measurableImpression',
  'viewableImpression',
]);

export function checkDaastTrackingEvent(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
