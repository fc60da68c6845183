import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'observed', 'declared', 'derived', 'inferred', 'modeled', 'projected',
]);

export function checkAudienceEvidenceMethodology(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
