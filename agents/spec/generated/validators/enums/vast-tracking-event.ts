import * as v from '../../support/validation.js';

export function isVastTrackingEvent(value: unknown): boolean {
  return v.confirm(checkVastTrackingEvent(value), checkVastTrackingEvent, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVastTrackingEvent(value: unknown): v.Issue[] {
  return v.issues(checkVastTrackingEvent(value), checkVastTrackingEvent, value);
}

export const VastTrackingEventSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVastTrackingEvent);

const choices = /* @__PURE__ */ v.choices([
  'impression', 'creativeView', 'loaded', 'start', 'firstQuartile', 'midpoint', 'thirdQuartile',
  'complete', 'mute', 'unmute', 'pause', 'resume', 'rewind', 'skip', 'playerExpand',
  'playerCollapse', 'fullscreen', 'exitFullscreen', 'progress', 'acceptInvitation', 'adExpand',
  'adCollapse', 'minimize', 'overlayViewDuration', 'otherAdInteraction', 'interactiveStart',
  'clickTracking', 'customClick', 'close', 'closeLinear', 'error', 'viewable', 'notViewable',
  'viewUndetermined', 'measurableImpression', 'viewableImpression',
]);

export function checkVastTrackingEvent(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
