import * as v from '../../support/validation.js';

const pattern = /^(?:[a-z]{2,8}(?:-[A-Z][a-z]{3})?(?:-(?:[A-Z]{2}|[0-9]{3}))?(?:-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))*(?:-[0-9a-wy-z](?:-[a-z0-9]{2,8})+)*(?:-x(?:-[a-z0-9]{1,8})+)?|x(?:-[a-z0-9]{1,8})+)$/u;

export function checkLocaleTag(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) &&
    v.minLength(value, 2, report) &&
    v.maxLength(value, 63, report) &&
    v.pattern(value, pattern, report);
}
