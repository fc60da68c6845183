import * as v from '../../support/validation.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const pattern2 = /^[a-zA-Z0-9_-]+$/u;
const choices = /* @__PURE__ */ v.choices(['catalog', 'agent']);

export function checkSignalId(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickSignalId(value, report);
}

function pickSignalId(value: v.Fields, report?: v.Report): boolean {
  const tag = value['source'];
  switch (tag) {
    case 'catalog': return matchSignalIdCatalog(value, report);
    case 'agent': return matchSignalIdAgent(value, report);
    default: return v.wrongTag(report, value, 'source', choices);
  }
}

function matchSignalIdCatalog(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'source': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'catalog', at); break;
      case 'data_provider_domain': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['source', 'data_provider_domain', 'id']);
}

function matchSignalIdAgent(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'source': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'agent', at); break;
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern2, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 || v.missing(report, value, ['source', 'agent_url', 'id']);
}
