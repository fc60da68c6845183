import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['ad_id', 'isci', 'clearcast_clock', 'idcrea']);

export function checkCreativeIdentifierType(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
