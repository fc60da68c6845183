import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['hmac_sha256', 'api_key', 'none']);

export function checkWebhookSecurityMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
