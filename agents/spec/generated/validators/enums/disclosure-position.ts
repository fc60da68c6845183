import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'prominent', 'footer', 'audio', 'subtitle', 'overlay', 'end_card', 'pre_roll', 'companion',
]);

export function checkDisclosurePosition(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
