import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'impression', 'creativeView', 'start', 'firstQuartile', 'midpoint', 'thirdQuartile', 'complete',
  'mute', 'unmute', 'pause', 'resume', 'rewind', 'skip', 'progress', 'clickTracking', 'customClick',
  'close', 'error', 'viewable', 'notViewable', 'viewUndetermined', 'measurableImpression',
  'viewableImpression',
]);

export function checkDaastTrackingEvent(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
