import * as v from '../../support/validation.js';

export function isContext(value: unknown): boolean {
  return v.confirm(checkContext(value), checkContext, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateContext(value: unknown): v.Issue[] {
  return v.issues(checkContext(value), checkContext, value);
}

export const ContextSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateContext);

export function checkContext(value: unknown, report?: v.Report): boolean {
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
