import * as v from '../../support/validation.js';

export function isFeedFormat(value: unknown): boolean {
  return v.confirm(checkFeedFormat(value), checkFeedFormat, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateFeedFormat(value: unknown): v.Issue[] {
  return v.issues(checkFeedFormat(value), checkFeedFormat, value);
}

export const FeedFormatSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateFeedFormat);

const choices = /* @__PURE__ */ v.choices([
  'google_merchant_center', 'facebook_catalog', 'shopify', 'linkedin_jobs', 'tiktok_shop',
  'pinterest_catalog', 'openai_product_feed', 'custom',
]);

export function checkFeedFormat(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
