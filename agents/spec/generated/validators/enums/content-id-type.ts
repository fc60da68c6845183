import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'sku', 'gtin', 'offering_id', 'job_id', 'hotel_id', 'flight_id', 'vehicle_id', 'listing_id',
  'store_id', 'program_id', 'destination_id', 'app_id',
]);

export function checkContentIdType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
