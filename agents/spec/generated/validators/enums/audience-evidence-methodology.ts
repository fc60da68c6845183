import * as v from '../../support/validation.js';

export function isAudienceEvidenceMethodology(value: unknown): boolean {
  return v.confirm(checkAudienceEvidenceMethodology(value), checkAudienceEvidenceMethodology, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAudienceEvidenceMethodology(value: unknown): v.Issue[] {
  return v.issues(checkAudienceEvidenceMethodology(value), checkAudienceEvidenceMethodology, value);
}

export const AudienceEvidenceMethodologySchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAudienceEvidenceMethodology);

const choices = /* @__PURE__ */ v.choices([
  'observed', 'declared', 'derived', 'inferred', 'modeled', 'projected',
]);

export function checkAudienceEvidenceMethodology(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
