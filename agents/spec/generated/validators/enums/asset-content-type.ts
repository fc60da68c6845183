import * as v from '../../support/validation.js';

export function isAssetContentType(value: unknown): boolean {
  return v.confirm(checkAssetContentType(value), checkAssetContentType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateAssetContentType(value: unknown): v.Issue[] {
  return v.issues(checkAssetContentType(value), checkAssetContentType, value);
}

export const AssetContentTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateAssetContentType);

const choices = /* @__PURE__ */ v.choices([
  'image', 'video', 'audio', 'text', 'markdown', 'html', 'css', 'javascript', 'zip', 'vast',
  'daast', 'url', 'webhook', 'brief', 'catalog', 'published_post',
]);

export function checkAssetContentType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
