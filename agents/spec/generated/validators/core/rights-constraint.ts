import * as v from '../../support/validation.js';
import { checkRightType } from '../enums/right-type.js';
import { checkRightUse } from '../enums/right-use.js';
import { checkAttestationReference } from './attestation-reference.js';
import { checkBrandRef } from './brand-ref.js';
import { checkExt } from './ext.js';

const pattern = /^[A-Z]{2}$/u;
const choices = /* @__PURE__ */ v.choices(['pending', 'approved', 'rejected']);
const choices2 = /* @__PURE__ */ v.choices(['active', 'paused', 'revoked']);
const pattern2 = /^sha256:[a-f0-9]{64}$/u;

export function checkRightsConstraint(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasAttestationRefs = false;
  let hasRightsHolder = false;
  let hasGrantStatus = false;
  let hasContentDigest = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'rights_id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'rights_agent': required++; valid = matchRightsAgent(item, at); break;
      case 'uses': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkRightUse, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'rights_holder': hasRightsHolder = true; valid = checkBrandRef(item, at); break;
      case 'valid_from': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'valid_until': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at); break;
      case 'excluded_countries': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchCountriesItems, at); break;
      case 'impression_cap': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'right_type': valid = checkRightType(item, at); break;
      case 'approval_status': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'grant_status': hasGrantStatus = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'restrictions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchRestrictionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'disclosure': valid = matchDisclosure(item, at); break;
      case 'creative_approval_required': valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'verification_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'content_digest': hasContentDigest = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'attestation_refs': hasAttestationRefs = true; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAttestationRefsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 4, at) &&
        v.uniqueItems(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['rights_id', 'rights_agent', 'uses']) &&
    !report) return false;
  return !hasAttestationRefs ||
    (hasRightsHolder && hasGrantStatus && hasContentDigest) ||
    v.missing(report, value, ['rights_holder', 'grant_status', 'content_digest']);
}

function matchRightsAgent(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'id': required++; valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['url', 'id']);
}

function matchCountriesItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}

function matchRestrictionsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.minLength(value, 1, report);
}

function matchDisclosure(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasText = false;
  let hasRequired = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'required': required++; hasRequired = true; valid = typeof item === 'boolean' ||
        v.boolean(item, at); break;
      case 'text': hasText = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      default: valid = v.unexpected(at, ['required', 'text']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 1 && !v.missing(report, value, ['required']) && !report) return false;
  return !(hasRequired && v.constant(value['required'], true)) ||
    hasText ||
    v.missing(report, value, ['text']);
}

function matchAttestationRefsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (value['issuer'] !== undefined &&
    !matchIssuer(value['issuer'], report?.known(value, 'issuer')) &&
    !report) return false;
  if (value['claim_type'] !== undefined &&
    !(v.string(value['claim_type'], report?.known(value, 'claim_type')) &&
        v.constant(value['claim_type'], 'https://adcontextprotocol.org/claims/rights/grant', report?.known(value, 'claim_type'))) &&
    !report) return false;
  if (value['subject'] !== undefined &&
    !matchSubject(value['subject'], report?.known(value, 'subject')) &&
    !report) return false;
  return checkAttestationReference(value, report);
}

function matchIssuer(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'brand', at); break;
      case 'brand': required++; valid = checkBrandRef(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'brand']);
}

function matchSubject(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'resource', at); break;
      case 'resource_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'https://adcontextprotocol.org/claims/subjects/rights-grant', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return (required === 2 &&
      value['namespace'] !== undefined &&
      value['id'] !== undefined &&
      value['content_digest'] !== undefined) ||
    v.missing(report, value, ['type', 'resource_type', 'namespace', 'id', 'content_digest']);
}
