import * as v from '../../support/validation.js';

const pattern = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/u;
const choices = /* @__PURE__ */ v.choices(['publisher', 'product']);

export function checkFormatOptionRef(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickFormatOptionRef(value, report);
}

function pickFormatOptionRef(value: v.Fields, report?: v.Report): boolean {
  const tag = value['scope'];
  switch (tag) {
    case 'publisher': return matchPublisherCatalogFormatOptionReference(value, report);
    case 'product': return matchProductLocalFormatOptionReference(value, report);
    default: return v.wrongTag(report, value, 'scope', choices);
  }
}

function matchPublisherCatalogFormatOptionReference(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'publisher', at); break;
      case 'publisher_domain': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'format_option_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 3 ||
    v.missing(report, value, ['scope', 'publisher_domain', 'format_option_id']);
}

function matchProductLocalFormatOptionReference(value: v.Fields, report?: v.Report): boolean {
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'scope': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'product', at); break;
      case 'format_option_id': required++; valid = typeof item === 'string' ||
        v.string(item, at); break;
      case 'publisher_domain': valid = v.nothing(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['scope', 'format_option_id']);
}
