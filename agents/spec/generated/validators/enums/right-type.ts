import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'talent', 'character', 'brand_ip', 'music', 'stock_media',
]);

export function checkRightType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
