import * as v from '../../support/validation.js';

export function isCreativeIdentifierType(value: unknown): boolean {
  return v.confirm(checkCreativeIdentifierType(value), checkCreativeIdentifierType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCreativeIdentifierType(value: unknown): v.Issue[] {
  return v.issues(checkCreativeIdentifierType(value), checkCreativeIdentifierType, value);
}

export const CreativeIdentifierTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCreativeIdentifierType);

const choices = /* @__PURE__ */ v.choices(['ad_id', 'isci', 'clearcast_clock', 'idcrea']);

export function checkCreativeIdentifierType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
