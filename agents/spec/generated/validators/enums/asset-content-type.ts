import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'image', 'video', 'audio', 'text', 'markdown', 'html', 'css', 'javascript', 'zip', 'vast',
  'daast', 'url', 'webhook', 'brief', 'catalog', 'published_post',
]);

export function checkAssetContentType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
