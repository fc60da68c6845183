import * as v from '../../support/validation.js';

export function isOperatorUnit(value: unknown): boolean {
  return v.confirm(checkOperatorUnit(value), checkOperatorUnit, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateOperatorUnit(value: unknown): v.Issue[] {
  return v.issues(checkOperatorUnit(value), checkOperatorUnit, value);
}

export const OperatorUnitSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateOperatorUnit);

const pattern = /^[A-Za-z0-9][A-Za-z0-9._:/-]*$/u;

export function checkOperatorUnit(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern, at); break;
      case 'name': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 200, at); break;
      default: valid = v.unexpected(at, ['id', 'name']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['id']);
}
