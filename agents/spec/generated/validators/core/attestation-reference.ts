import * as v from '../../support/validation.js';
import { checkAttestationIssuer } from './attestation-issuer.js';
import { checkAttestationSubject } from './attestation-subject.js';
import { checkExt } from './ext.js';

const pattern = /^https:\/\/[^/?#@]+(?:\/[^?#]*)?(?:\?[^#]*)?$/u;
const pattern2 = /^[A-Za-z0-9._:-]+$/u;
const choices = /* @__PURE__ */ v.choices(['credential_uri', 'issuer_credential_id']);
const pattern3 = /^sha256:[a-f0-9]{64}$/u;

export function checkAttestationReference(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  let hasContentDigest = false;
  let hasLocator = false;
  let hasEmbeddedCredential = false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'issuer': required++; valid = checkAttestationIssuer(item, at); break;
      case 'claim_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'subject': required++; valid = checkAttestationSubject(item, at); break;
      case 'locator': hasLocator = true; valid = matchLocator(item, at); break;
      case 'embedded_credential': hasEmbeddedCredential = true; valid = matchEmbeddedCredential(item, at); break;
      case 'content_digest': hasContentDigest = true; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern3, at); break;
      case 'credential_version': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at); break;
      case 'validity_hint': valid = matchValidityHint(item, at); break;
      case 'verify_agent': valid = matchVerifyAgent(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'issuer', 'claim_type', 'subject', 'locator', 'embedded_credential', 'content_digest',
        'credential_version', 'validity_hint', 'verify_agent', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['issuer', 'claim_type', 'subject']) &&
    !report) return false;
  if (hasLocator &&
    hasEmbeddedCredential &&
    !hasContentDigest &&
    !v.missing(report, value, ['content_digest']) &&
    !report) return false;
  return hasLocator ||
    hasEmbeddedCredential ||
    v.unmatched(report, 'anyOf', value, [
      matchAttestationReferenceWithLocator, matchAttestationReferenceWithEmbeddedCredential,
    ]);
}

function matchLocator(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickLocator(value, report);
}

function pickLocator(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'credential_uri': return matchAttestationCredentialUriLocator(value, report);
    case 'issuer_credential_id': return matchAttestationIssuerCredentialIdLocator(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchAttestationCredentialUriLocator(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'credential_uri', at); break;
      case 'credential_uri': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['type', 'credential_uri', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'credential_uri']);
}

function matchAttestationIssuerCredentialIdLocator(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'issuer_credential_id', at); break;
      case 'credential_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 1024, at); break;
      case 'resolver_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 255, at) &&
        v.pattern(item, pattern2, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['type', 'credential_id', 'resolver_id', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['type', 'credential_id', 'resolver_id']);
}

function matchEmbeddedCredential(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'format': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'value': required++; valid = (v.object(item) || v.string(item) || v.wrongType(at, item, 'an object or a string')) &&
        v.json(item) &&
        (!v.string(item) || v.minLength(item, 1, at)); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['format', 'value', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['format', 'value']);
}

function matchValidityHint(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'not_before': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'expires_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: valid = v.unexpected(at, ['not_before', 'expires_at']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchVerifyAgent(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern, at); break;
      default: valid = v.unexpected(at, ['agent_url']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['agent_url']);
}

function matchAttestationReferenceWithLocator(value: v.Fields, report?: v.Report): boolean {
  return value['locator'] !== undefined || v.missing(report, value, ['locator']);
}

function matchAttestationReferenceWithEmbeddedCredential(value: v.Fields, report?: v.Report): boolean {
  return value['embedded_credential'] !== undefined ||
    v.missing(report, value, ['embedded_credential']);
}
