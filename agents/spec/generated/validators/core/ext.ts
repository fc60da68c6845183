import * as v from '../../support/validation.js';

export function isExt(value: unknown): boolean {
  return v.confirm(checkExt(value), checkExt, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateExt(value: unknown): v.Issue[] {
  return v.issues(checkExt(value), checkExt, value);
}

export const ExtSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateExt);

export function checkExt(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    const valid = v.json(item);
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
