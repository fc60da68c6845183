import * as v from '../../support/validation.js';

export function isContentIdType(value: unknown): boolean {
  return v.confirm(checkContentIdType(value), checkContentIdType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateContentIdType(value: unknown): v.Issue[] {
  return v.issues(checkContentIdType(value), checkContentIdType, value);
}

export const ContentIdTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateContentIdType);

const choices = /* @__PURE__ */ v.choices([
  'sku', 'gtin', 'offering_id', 'job_id', 'hotel_id', 'flight_id', 'vehicle_id', 'listing_id',
  'store_id', 'program_id', 'destination_id', 'app_id',
]);

export function checkContentIdType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
