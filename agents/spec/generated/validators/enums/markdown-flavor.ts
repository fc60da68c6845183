import * as v from '../../support/validation.js';

export function isMarkdownFlavor(value: unknown): boolean {
  return v.confirm(checkMarkdownFlavor(value), checkMarkdownFlavor, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateMarkdownFlavor(value: unknown): v.Issue[] {
  return v.issues(checkMarkdownFlavor(value), checkMarkdownFlavor, value);
}

export const MarkdownFlavorSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateMarkdownFlavor);

const choices = /* @__PURE__ */ v.choices(['commonmark', 'gfm']);

export function checkMarkdownFlavor(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
