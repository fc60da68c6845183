import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'digital_capture', 'digital_creation', 'trained_algorithmic_media',
  'composite_with_trained_algorithmic_media', 'algorithmic_media', 'composite_capture',
  'composite_synthetic', 'human_edits', 'data_driven_media',
]);

export function checkDigitalSourceType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
