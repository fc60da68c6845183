import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['platform', 'agent']);

export function checkDestination(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickDestination(value, report);
}

function pickDestination(value: v.Fields, report?: v.Report): boolean {
  const tag = value['type'];
  switch (tag) {
    case 'platform': return matchDestinationPlatform(value, report);
    case 'agent': return matchDestinationAgent(value, report);
    default: return v.wrongTag(report, value, 'type', choices);
  }
}

function matchDestinationPlatform(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = v.constant(item, 'platform', at); break;
      case 'platform': required++; valid = typeof item === 'string' || v.string(item, at); break;
      case 'account': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'platform']);
}

function matchDestinationAgent(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'type': required++; valid = v.constant(item, 'agent', at); break;
      case 'agent_url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'account': valid = typeof item === 'string' || v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['type', 'agent_url']);
}
