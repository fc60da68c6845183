import * as v from '../../support/validation.js';
import { checkC2paWatermarkAction } from '../enums/c2pa-watermark-action.js';
import { checkDigitalSourceType } from '../enums/digital-source-type.js';
import { checkDisclosurePersistence } from '../enums/disclosure-persistence.js';
import { checkDisclosurePosition } from '../enums/disclosure-position.js';
import { checkEmbeddedProvenanceMethod } from '../enums/embedded-provenance-method.js';
import { checkWatermarkMediaType } from '../enums/watermark-media-type.js';
import { checkExt } from './ext.js';

const choices = /* @__PURE__ */ v.choices([
  'none', 'prompt_only', 'selected', 'edited', 'directed',
]);
const choices2 = /* @__PURE__ */ v.choices([
  'creator', 'advertiser', 'agency', 'platform', 'tool',
]);
const pattern = /^https:\/\//u;
const choices3 = /* @__PURE__ */ v.choices([
  'authentic', 'ai_generated', 'ai_modified', 'inconclusive',
]);

export function checkProvenance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'digital_source_type': valid = checkDigitalSourceType(item, at); break;
      case 'synthetic_depiction': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'ai_tool': valid = matchAiTool(item, at); break;
      case 'human_oversight': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'declared_by': valid = matchDeclaredBy(item, at); break;
      case 'declared_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'created_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'c2pa': valid = matchC2pa(item, at); break;
      case 'embedded_provenance': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchEmbeddedProvenanceItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'watermarks': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchWatermarksItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'disclosure': valid = matchDisclosure(item, at); break;
      case 'verification': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchVerificationItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchAiTool(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'name': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'version': valid = typeof item === 'string' || v.string(item, at); break;
      case 'provider': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['name']);
}

function matchDeclaredBy(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'role': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'agent_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['role']);
}

function matchC2pa(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'manifest_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['manifest_url']);
}

function matchEmbeddedProvenanceItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'method': required++; valid = checkEmbeddedProvenanceMethod(item, at); break;
      case 'provider': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'standard': valid = typeof item === 'string' || v.string(item, at); break;
      case 'verify_agent': valid = matchVerifyAgent(item, at); break;
      case 'embedded_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['method', 'provider']);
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
      case 'feature_id': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['agent_url', 'feature_id']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['agent_url']);
}

function matchWatermarksItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'media_type': required++; valid = checkWatermarkMediaType(item, at); break;
      case 'provider': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'verify_agent': valid = matchVerifyAgent(item, at); break;
      case 'c2pa_action': valid = checkC2paWatermarkAction(item, at); break;
      case 'embedded_at': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['media_type', 'provider']);
}

function matchDisclosure(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'required': required++; valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'jurisdictions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchJurisdictionsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 1 || v.missing(report, value, ['required']);
}

function matchJurisdictionsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'regulation': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'region': valid = typeof item === 'string' || v.string(item, at); break;
      case 'label_text': valid = typeof item === 'string' || v.string(item, at); break;
      case 'render_guidance': valid = matchRenderGuidance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['country', 'regulation']);
}

function matchRenderGuidance(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'persistence': valid = checkDisclosurePersistence(item, at); break;
      case 'min_duration_ms': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'positions': valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkDisclosurePosition, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.uniqueItems(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return v.minProperties(value, 1, report);
}

function matchVerificationItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'verified_by': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'result': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices3, at); break;
      case 'verified_time': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.dateTime(item, at); break;
      case 'confidence': valid = v.number(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)) &&
        v.maximum(item, 1, at); break;
      case 'details_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['verified_by', 'result']);
}
