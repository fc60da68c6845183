import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'feed', 'stories', 'short_video', 'explore', 'search',
]);

export function checkSocialPlacementSurface(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
