import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'facial_age_estimation', 'id_document', 'digital_id', 'credit_card', 'world_id',
]);

export function checkAgeVerificationMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
