import * as v from '../../support/validation.js';

export function isCatalogType(value: unknown): boolean {
  return v.confirm(checkCatalogType(value), checkCatalogType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCatalogType(value: unknown): v.Issue[] {
  return v.issues(checkCatalogType(value), checkCatalogType, value);
}

export const CatalogTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCatalogType);

const choices = /* @__PURE__ */ v.choices([
  'offering', 'product', 'inventory', 'store', 'promotion', 'hotel', 'flight', 'job', 'vehicle',
  'real_estate', 'education', 'destination', 'app',
]);

export function checkCatalogType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
