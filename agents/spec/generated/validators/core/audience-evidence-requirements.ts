import * as v from '../../support/validation.js';
import { checkAudienceEvidenceMethodology } from '../enums/audience-evidence-methodology.js';
import { checkAudienceResolutionMethod } from '../enums/audience-resolution-method.js';
import { checkAudienceSubjectType } from '../enums/audience-subject-type.js';
import { checkAttestationIssuer } from './attestation-issuer.js';
import { checkBrandRef } from './brand-ref.js';
import { checkDuration } from './duration.js';
import { checkExt } from './ext.js';

const choices = /* @__PURE__ */ v.choices(['required', 'preferred']);
const choices2 = /* @__PURE__ */ v.choices(['required', 'when_available']);
const choices3 = /* @__PURE__ */ v.choices(['measured', 'forecast', 'seller_declared']);
const choices4 = /* @__PURE__ */ v.choices(['seconds', 'minutes', 'hours', 'days']);

export function checkAudienceEvidenceRequirements(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasAcceptedAttestationIssuers = false;
  let hasIndependentAttestationRequired = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'requirement_mode': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'evidence_presence': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'accepted_methodologies': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceEvidenceMethodology, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'excluded_methodologies': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceEvidenceMethodology, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'accepted_evidence_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAcceptedEvidenceTypesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'accepted_providers': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkBrandRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'excluded_providers': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkBrandRef, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'accepted_subject_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceSubjectType, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'accepted_resolution_methods': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAudienceResolutionMethod, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'minimum_confidence': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1, at); break;
      case 'maximum_age': valid = v.object(item, at) &&
        checkDuration(item, at) &&
        matchMaximumAgeRuleOnUnit(item, at); break;
      case 'methodology_documentation_required': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'independent_attestation_required': hasIndependentAttestationRequired = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'accepted_attestation_issuers': hasAcceptedAttestationIssuers = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAttestationIssuer, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'accepted_attestation_claim_types': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAcceptedAttestationClaimTypesItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'requirement_mode', 'evidence_presence', 'accepted_methodologies', 'excluded_methodologies',
        'accepted_evidence_types', 'accepted_providers', 'excluded_providers',
        'accepted_subject_types', 'accepted_resolution_methods', 'minimum_confidence',
        'maximum_age', 'methodology_documentation_required', 'independent_attestation_required',
        'accepted_attestation_issuers', 'accepted_attestation_claim_types', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 &&
    !v.missing(report, value, ['requirement_mode', 'evidence_presence']) &&
    !report) return false;
  return !(hasIndependentAttestationRequired &&
        v.constant(value['independent_attestation_required'], true)) ||
    hasAcceptedAttestationIssuers ||
    v.missing(report, value, ['accepted_attestation_issuers']);
}

function matchAcceptedEvidenceTypesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices3, report);
}

function matchMaximumAgeRuleOnUnit(value: unknown, report?: v.Report): boolean {
  if (v.object(value)) {
    for (const key in value) {
      const item = value[key];
      if (item === undefined) continue;
      const at = report?.field(value, key);
      let valid = true;
      switch (key) {
        case 'unit': valid = v.member(item, choices4, at); break;
        default: if (v.json(item)) continue; return false;
      }
      if (at) at.declare();
      else if (valid === false) return false;
    }
  } else if (!v.json(value)) return false;
  return true;
}

function matchAcceptedAttestationClaimTypesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.uri(value, report);
}
