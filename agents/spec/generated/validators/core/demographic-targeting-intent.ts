import * as v from '../../support/validation.js';
import { checkAgeDeterminationBasis } from '../enums/age-determination-basis.js';
import { checkAgeVerificationMethod } from '../enums/age-verification-method.js';
import { checkDemographicAgeRange } from './demographic-age-range.js';

export function checkDemographicTargetingIntent(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'age': required++; valid = v.object(item, at) &&
        checkDemographicAgeRange(item, at) &&
        matchAgeRuleOnAcceptedBases(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['age']);
}

function matchAgeRuleOnAcceptedBases(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let hasAcceptedVerificationMethods = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'accepted_bases': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAgeDeterminationBasis, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'accepted_verification_methods': hasAcceptedVerificationMethods = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAgeVerificationMethod, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return !hasAcceptedVerificationMethods || matchAgeConsequenceWithAcceptedBase(value, report);
}

function matchAgeConsequenceWithAcceptedBase(value: v.Fields, report?: v.Report): boolean {
  if (value['accepted_bases'] === undefined &&
    !v.missing(report, value, ['accepted_bases']) &&
    !report) return false;
  return value['accepted_bases'] === undefined ||
    !v.array(value['accepted_bases']) ||
    v.contains(value['accepted_bases'], matchAcceptedBasesContains, [1], 'equal to "verified"', report?.known(value, 'accepted_bases'));
}

function matchAcceptedBasesContains(value: unknown, report?: v.Report): boolean {
  return v.constant(value, 'verified', report);
}
