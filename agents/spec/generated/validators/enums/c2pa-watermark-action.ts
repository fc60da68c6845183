import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'c2pa.watermarked.bound', 'c2pa.watermarked.unbound',
]);

export function checkC2paWatermarkAction(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
