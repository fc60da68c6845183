import * as v from '../../support/validation.js';
import { checkPostalSystem } from '../enums/postal-system.js';

const pattern = /^[A-Z]{2}$/u;
const choices = /* @__PURE__ */ v.choices(['zip', 'zip_plus_four']);
const choices2 = /* @__PURE__ */ v.choices(['outward', 'full']);
const choices3 = /* @__PURE__ */ v.choices(['fsa', 'full']);
const choices4 = /* @__PURE__ */ v.choices(['DE', 'CH', 'AT']);
const choices5 = /* @__PURE__ */ v.choices([
  'US', 'GB', 'CA', 'DE', 'CH', 'AT', 'FR', 'AU', 'BR', 'IN', 'ZA',
]);
const choices6 = /* @__PURE__ */ v.choices(['postal_code', 'custom']);

export function checkPostalCountrySystem(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  if (!(value['country'] !== undefined && value['system'] !== undefined) &&
    !v.missing(report, value, ['country', 'system']) &&
    !report) return false;
  if (value['country'] !== undefined &&
    !(v.string(value['country'], report?.known(value, 'country')) &&
        v.pattern(value['country'], pattern, report?.known(value, 'country'))) &&
    !report) return false;
  if (value['system'] !== undefined &&
    !checkPostalSystem(value['system'], report?.known(value, 'system')) &&
    !report) return false;
  return matchPostalCountrySystemUS(value) ||
    matchPostalCountrySystemGB(value) ||
    matchPostalCountrySystemCA(value) ||
    matchPostalCountrySystemPlz(value) ||
    matchPostalCountrySystemFR(value) ||
    matchPostalCountrySystemAU(value) ||
    matchPostalCountrySystemBR(value) ||
    matchPostalCountrySystemIN(value) ||
    matchPostalCountrySystemZA(value) ||
    matchPostalCountrySystemOnCountry(value) ||
    v.unmatched(report, 'anyOf', value, [
      matchPostalCountrySystemUS, matchPostalCountrySystemGB, matchPostalCountrySystemCA,
      matchPostalCountrySystemPlz, matchPostalCountrySystemFR, matchPostalCountrySystemAU,
      matchPostalCountrySystemBR, matchPostalCountrySystemIN, matchPostalCountrySystemZA,
      matchPostalCountrySystemOnCountry,
    ]);
}

function matchPostalCountrySystemUS(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'US', at); break;
      case 'system': valid = v.member(item, choices, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemGB(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'GB', at); break;
      case 'system': valid = v.member(item, choices2, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemCA(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'CA', at); break;
      case 'system': valid = v.member(item, choices3, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemPlz(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.member(item, choices4, at); break;
      case 'system': valid = v.constant(item, 'plz', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemFR(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'FR', at); break;
      case 'system': valid = v.constant(item, 'code_postal', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemAU(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'AU', at); break;
      case 'system': valid = v.constant(item, 'postcode', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemBR(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'BR', at); break;
      case 'system': valid = v.constant(item, 'cep', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemIN(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'IN', at); break;
      case 'system': valid = v.constant(item, 'pin', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemZA(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = v.constant(item, 'ZA', at); break;
      case 'system': valid = v.constant(item, 'postal_code', at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchPostalCountrySystemOnCountry(value: v.Fields, report?: v.Report): boolean {
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'country': valid = matchCountry(item, at); break;
      case 'system': valid = v.member(item, choices6, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

function matchCountry(value: unknown, report?: v.Report): boolean {
  if (!v.json(value) && !report) return false;
  return !matchCountryExcluded(value) ||
    v.excluded(report, 'equal to "US", "GB", "CA", "DE", "CH", "AT", "FR", "AU", "BR", "IN" or "ZA"');
}

function matchCountryExcluded(value: unknown, report?: v.Report): boolean {
  return v.member(value, choices5, report);
}
