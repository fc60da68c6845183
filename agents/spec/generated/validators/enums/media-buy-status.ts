import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'pending_creatives', 'pending_start', 'active', 'paused', 'completed', 'rejected', 'canceled',
]);

export function checkMediaBuyStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
