import * as v from '../../support/validation.js';

const pattern = /^[A-Z]{3}$/u;

export function checkProposalBudgetConstraint(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasMin = false;
  let hasMax = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'currency': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'min': hasMin = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'max': hasMax = true; valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      default: valid = v.unexpected(at, ['min', 'max', 'currency']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['currency']) && !report) return false;
  return hasMin ||
    hasMax ||
    v.unmatched(report, 'anyOf', value, [
      matchProposalBudgetConstraintWithMin, matchProposalBudgetConstraintWithMax,
    ]);
}

function matchProposalBudgetConstraintWithMin(value: v.Fields, report?: v.Report): boolean {
  return value['min'] !== undefined || v.missing(report, value, ['min']);
}

function matchProposalBudgetConstraintWithMax(value: v.Fields, report?: v.Report): boolean {
  return value['max'] !== undefined || v.missing(report, value, ['max']);
}
