import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'google_merchant_center', 'facebook_catalog', 'shopify', 'linkedin_jobs', 'tiktok_shop',
  'pinterest_catalog', 'openai_product_feed', 'custom',
]);

export function checkFeedFormat(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
