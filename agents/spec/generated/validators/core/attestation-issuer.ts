import * as v from '../../support/validation.js';
import { checkBrandRef } from './brand-ref.js';
import { checkExt } from './ext.js';

const pattern = /^https:\/\/[^/?#@]+(?:\/[^?#]*)?(?:\?[^#]*)?$/u;
const pattern2 = /^https:\/\/[^/?#@]+$/u;
const choices = /* @__PURE__ */ v.choices(['brand', 'agent', 'origin']);

export function checkAttestationIssuer(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickAttestationIssuer(value, report);
}

function pickAttestationIssuer(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'brand': return matchAttestationBrandIssuer(value, report);
    case 'agent': return matchAttestationAgentIssuer(value, report);
    case 'origin': return matchAttestationOriginIssuer(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchAttestationBrandIssuer(value: v.Fields, report?: v.Report): boolean {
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

function matchAttestationAgentIssuer(value: v.Fields, report?: v.Report): boolean {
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

function matchAttestationOriginIssuer(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'origin', at); break;
      case 'origin': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern2, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, ['type', 'origin', 'ext']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'origin']);
}
