import * as v from '../../support/validation.js';

export function isWebhookSecurityMethod(value: unknown): boolean {
  return v.confirm(checkWebhookSecurityMethod(value), checkWebhookSecurityMethod, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateWebhookSecurityMethod(value: unknown): v.Issue[] {
  return v.issues(checkWebhookSecurityMethod(value), checkWebhookSecurityMethod, value);
}

export const WebhookSecurityMethodSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateWebhookSecurityMethod);

const choices = /* @__PURE__ */ v.choices(['hmac_sha256', 'api_key', 'none']);

export function checkWebhookSecurityMethod(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
