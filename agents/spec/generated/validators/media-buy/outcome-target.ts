import * as v from '../../support/validation.js';
import { checkEventType } from '../enums/event-type.js';
import { checkForecastableMetric } from '../enums/forecastable-metric.js';

const choices = /* @__PURE__ */ v.choices(['metric', 'event']);

export function checkOutcomeTarget(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'goal': required++; valid = matchGoal(item, at); break;
      case 'volume': required++; valid = v.number(item, at) &&
        v.exclusiveMinimum(item, 0, at); break;
      default: valid = v.unexpected(at, ['goal', 'volume']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['goal', 'volume']);
}

function matchGoal(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickGoal(value, report);
}

function pickGoal(value: v.Fields, report?: v.Report): boolean {
  const tag = value['kind'];
  switch (tag) {
    case 'metric': return matchGoalMetric(value, report);
    case 'event': return matchGoalEvent(value, report);
    default: return v.wrongTag(report, value, 'kind', choices);
  }
}

function matchGoalMetric(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'metric', at); break;
      case 'metric': required++; valid = checkForecastableMetric(item, at); break;
      default: valid = v.unexpected(at, ['kind', 'metric']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['kind', 'metric']);
}

function matchGoalEvent(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  let hasCustomEventName = false;
  let hasEventType = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'kind': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'event', at); break;
      case 'event_type': required++; hasEventType = true; valid = checkEventType(item, at); break;
      case 'custom_event_name': hasCustomEventName = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['kind', 'event_type', 'custom_event_name']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['kind', 'event_type']) && !report) return false;
  return !(hasEventType && v.constant(value['event_type'], 'custom')) ||
    hasCustomEventName ||
    v.missing(report, value, ['custom_event_name']);
}
