import * as v from '../../support/validation.js';
import { checkCanonicalOptimizationGoal } from './canonical-optimization-goal.js';

const choices = /* @__PURE__ */ v.choices(['fixed', 'seller_optimized']);

export function checkCanonicalBudgetAllocation(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickCanonicalBudgetAllocation(value, report);
}

function pickCanonicalBudgetAllocation(value: v.Fields, report?: v.Report): boolean {
  const tag = value['mode'];
  switch (tag) {
    case 'fixed': return matchCanonicalBudgetAllocationFixed(value, report);
    case 'seller_optimized': return matchCanonicalBudgetAllocationSellerOptimized(value, report);
    default: return v.wrongTag(report, value, 'mode', choices);
  }
}

function matchCanonicalBudgetAllocationFixed(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'fixed', at); break;
      default: valid = v.unexpected(at, ['mode']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['mode']);
}

function matchCanonicalBudgetAllocationSellerOptimized(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'seller_optimized', at); break;
      case 'optimization_goals': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkCanonicalOptimizationGoal, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['mode', 'optimization_goals']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['mode', 'optimization_goals']);
}
