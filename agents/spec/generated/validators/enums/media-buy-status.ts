import * as v from '../../support/validation.js';

export function isMediaBuyStatus(value: unknown): boolean {
  return v.confirm(checkMediaBuyStatus(value), checkMediaBuyStatus, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMediaBuyStatus(value: unknown): v.Issue[] {
  return v.issues(checkMediaBuyStatus(value), checkMediaBuyStatus, value);
}

export const MediaBuyStatusSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMediaBuyStatus);

const choices = /* @__PURE__ */ v.choices([
  'pending_creatives', 'pending_start', 'active', 'paused', 'completed', 'rejected', 'canceled',
]);

export function checkMediaBuyStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
