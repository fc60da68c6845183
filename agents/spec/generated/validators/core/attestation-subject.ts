import * as v from '../../support/validation.js';
import { checkBrandRef } from './brand-ref.js';
import { checkExt } from './ext.js';

const pattern = /^https:\/\/[^/?#@]+(?:\/[^?#]*)?(?:\?[^#]*)?$/u;
const pattern2 = /^sha256:[a-f0-9]{64}$/u;
const choices = /* @__PURE__ */ v.choices(['brand', 'agent', 'resource']);

export function checkAttestationSubject(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickAttestationSubject(value, report);
}

function pickAttestationSubject(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'brand': return matchAttestationBrandSubject(value, report);
    case 'agent': return matchAttestationAgentSubject(value, report);
    case 'resource': return matchAttestationResourceSubject(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchAttestationBrandSubject(value: v.Fields, report?: v.Report): boolean {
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
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['type', 'brand', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'brand']);
}

function matchAttestationAgentSubject(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'agent', at); break;
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['type', 'agent_url', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'agent_url']);
}

function matchAttestationResourceSubject(value: v.Fields, report?: v.Report): boolean {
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
        v.uri(item, at); break;
      case 'namespace': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at) &&
        v.maxLength(item, 1024, at); break;
      case 'content_digest': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'type', 'resource_type', 'namespace', 'id', 'content_digest', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 || v.missing(report, value, ['type', 'resource_type', 'namespace', 'id']);
}
