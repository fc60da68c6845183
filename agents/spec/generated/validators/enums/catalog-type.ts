import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'offering', 'product', 'inventory', 'store', 'promotion', 'hotel', 'flight', 'job', 'vehicle',
  'real_estate', 'education', 'destination', 'app',
]);

export function checkCatalogType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
