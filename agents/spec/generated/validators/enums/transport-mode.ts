import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['walking', 'cycling', 'driving', 'public_transport']);

export function checkTransportMode(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
