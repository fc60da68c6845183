import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'processing', 'pending_review', 'approved', 'suspended', 'rejected', 'archived',
]);

export function checkCreativeStatus(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
