import * as v from '../../support/validation.js';

export function isEmbeddedProvenanceMethod(value: unknown): boolean {
  return v.confirm(checkEmbeddedProvenanceMethod(value), checkEmbeddedProvenanceMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateEmbeddedProvenanceMethod(value: unknown): v.Issue[] {
  return v.issues(checkEmbeddedProvenanceMethod(value), checkEmbeddedProvenanceMethod, value);
}

export const EmbeddedProvenanceMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateEmbeddedProvenanceMethod);

const choices = /* @__PURE__ */ v.choices(['manifest_wrapper', 'provenance_markers']);

export function checkEmbeddedProvenanceMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
