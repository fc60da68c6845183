import * as v from '../../support/validation.js';

const pattern = /^[a-zA-Z0-9_-]+$/u;
const pattern2 = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const choices = /* @__PURE__ */ v.choices(['product', 'data_provider', 'signal_source']);

export function checkSignalRef(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickSignalRef(value, report);
}

function pickSignalRef(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'product': return matchSignalRefProduct(value, report);
    case 'data_provider': return matchSignalRefDataProvider(value, report);
    case 'signal_source': return matchSignalRefSignalSource(value, report);
    default: return v.wrongTag(report, value, 'scope', choices);
  }
}

function matchSignalRefProduct(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'product', at); break;
      case 'signal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 2 && !v.missing(report, value, ['scope', 'signal_id']) && !report) return false;
  if (value['data_provider_domain'] !== undefined &&
    !v.forbidden(report, 'data_provider_domain') &&
    !report) return false;
  if (value['signal_source_url'] !== undefined &&
    !v.forbidden(report, 'signal_source_url') &&
    !report) return false;
  if (value['agent_url'] !== undefined &&
    !v.forbidden(report, 'agent_url') &&
    !report) return false;
  if (value['source'] !== undefined && !v.forbidden(report, 'source') && !report) return false;
  return value['id'] === undefined || v.forbidden(report, 'id');
}

function matchSignalRefDataProvider(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'data_provider', at); break;
      case 'data_provider_domain': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      case 'signal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['scope', 'data_provider_domain', 'signal_id']) &&
    !report) return false;
  if (value['agent_url'] !== undefined &&
    !v.forbidden(report, 'agent_url') &&
    !report) return false;
  if (value['signal_source_url'] !== undefined &&
    !v.forbidden(report, 'signal_source_url') &&
    !report) return false;
  if (value['source'] !== undefined && !v.forbidden(report, 'source') && !report) return false;
  return value['id'] === undefined || v.forbidden(report, 'id');
}

function matchSignalRefSignalSource(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'signal_source', at); break;
      case 'signal_source_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'signal_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  if (required !== 3 &&
    !v.missing(report, value, ['scope', 'signal_source_url', 'signal_id']) &&
    !report) return false;
  if (value['data_provider_domain'] !== undefined &&
    !v.forbidden(report, 'data_provider_domain') &&
    !report) return false;
  if (value['agent_url'] !== undefined &&
    !v.forbidden(report, 'agent_url') &&
    !report) return false;
  if (value['source'] !== undefined && !v.forbidden(report, 'source') && !report) return false;
  return value['id'] === undefined || v.forbidden(report, 'id');
}
