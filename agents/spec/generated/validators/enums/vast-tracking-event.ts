import * as v from '../../support/validation.js';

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
