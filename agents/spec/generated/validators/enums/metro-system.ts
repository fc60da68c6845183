import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'nielsen_dma', 'uk_itl1', 'uk_itl2', 'eurostat_nuts2', 'custom',
]);

export function checkMetroSystem(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
