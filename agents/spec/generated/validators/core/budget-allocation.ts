import * as v from '../../support/validation.js';
import { checkOptimizationGoal } from './optimization-goal.js';

const choices = /* @__PURE__ */ v.choices(['cost_per', 'per_ad_spend']);
const choices2 = /* @__PURE__ */ v.choices(['fixed', 'seller_optimized']);

export function checkBudgetAllocation(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickBudgetAllocation(value, report);
}

function pickBudgetAllocation(value: v.Fields, report?: v.Report): boolean {
  const tag = value['mode'];
  switch (tag) {
    case 'fixed': return matchBudgetAllocationFixed(value, report);
    case 'seller_optimized': return matchBudgetAllocationSellerOptimized(value, report);
    default: return v.wrongTag(report, value, 'mode', choices2);
  }
}

function matchBudgetAllocationFixed(value: v.Fields, report?: v.Report): boolean {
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

function matchBudgetAllocationSellerOptimized(value: v.Fields, report?: v.Report): boolean {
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
        v.items(item, matchOptimizationGoalsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: valid = v.unexpected(at, ['mode', 'optimization_goals']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['mode', 'optimization_goals']);
}

function matchOptimizationGoalsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!checkOptimizationGoal(value, report) && !report) return false;
  return !(value['target'] !== undefined && matchTarget(value['target'])) ||
    v.excluded(report, 'that matches core/budget-allocation.json#/oneOf/1/properties/optimization_goals/items/allOf/1/not');
}

function matchTarget(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    let required = 0;
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'kind': required++; valid = v.member(item, choices, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
    if (required !== 1 && !v.missing(report, value, ['kind']) && !report) return false;
  } else if (!v.json(value)) return false;
  return true;
}
