import * as v from '../../support/validation.js';

export function isAttributionModel(value: unknown): boolean {
  return v.confirm(checkAttributionModel(value), checkAttributionModel, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAttributionModel(value: unknown): v.Issue[] {
  return v.issues(checkAttributionModel(value), checkAttributionModel, value);
}

export const AttributionModelSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAttributionModel);

const choices = /* @__PURE__ */ v.choices([
  'last_touch', 'first_touch', 'linear', 'time_decay', 'data_driven',
]);

export function checkAttributionModel(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
