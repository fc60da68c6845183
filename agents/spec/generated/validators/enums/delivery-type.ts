import * as v from '../../support/validation.js';

export function isDeliveryType(value: unknown): boolean {
  return v.confirm(checkDeliveryType(value), checkDeliveryType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateDeliveryType(value: unknown): v.Issue[] {
  return v.issues(checkDeliveryType(value), checkDeliveryType, value);
}

export const DeliveryTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateDeliveryType);

const choices = /* @__PURE__ */ v.choices(['guaranteed', 'non_guaranteed']);

export function checkDeliveryType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
