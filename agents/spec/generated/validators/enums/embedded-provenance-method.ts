import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['manifest_wrapper', 'provenance_markers']);

export function checkEmbeddedProvenanceMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
