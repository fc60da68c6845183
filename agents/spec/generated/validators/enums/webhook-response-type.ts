import * as v from '../../support/validation.js';

export function isWebhookResponseType(value: unknown): boolean {
  return v.confirm(checkWebhookResponseType(value), checkWebhookResponseType, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateWebhookResponseType(value: unknown): v.Issue[] {
  return v.issues(checkWebhookResponseType(value), checkWebhookResponseType, value);
}

export const WebhookResponseTypeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateWebhookResponseType);

const choices = /* @__PURE__ */ v.choices(['html', 'json', 'xml', 'javascript']);

export function checkWebhookResponseType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
