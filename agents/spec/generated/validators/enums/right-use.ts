import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'likeness', 'voice', 'name', 'endorsement', 'motion_capture', 'signature', 'catchphrase', 'sync',
  'background_music', 'editorial', 'commercial', 'ai_generated_image',
]);

export function checkRightUse(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
