import * as v from '../../support/validation.js';
import { checkAccountRef } from '../core/account-ref.js';
import { checkContext } from '../core/context.js';
import { checkExt } from '../core/ext.js';
import {
  checkVersionEnvelopeAdcpMajorVersion,
  checkVersionEnvelopeAdcpVersion,
} from '../core/version-envelope.js';
import { checkAuthScheme } from '../enums/auth-scheme.js';

const pattern = /^[A-Za-z0-9_.:-]*$/u;
const pattern2 = /^https:\/\//u;

export function checkSyncGovernanceRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'idempotency_key': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 16, at) &&
        v.maxLength(item, 255, at) &&
        v.countedPattern(item, pattern, 16, 255, at); break;
      case 'accounts': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchAccountsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 100, at); break;
      case 'context': valid = checkContext(item, at); break;
      case 'ext': valid = checkExt(item, at); break;
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['idempotency_key', 'accounts']);
}

function matchAccountsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'account': required++; valid = checkAccountRef(item, at); break;
      case 'governance_agents': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, matchGovernanceAgentsItems, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 1, at); break;
      default: valid = v.unexpected(at, ['account', 'governance_agents']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['account', 'governance_agents']);
}

function matchGovernanceAgentsItems(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at) &&
        v.pattern(item, pattern2, at); break;
      case 'authentication': required++; valid = matchAuthentication(item, at); break;
      default: valid = v.unexpected(at, ['url', 'authentication']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['url', 'authentication']);
}

function matchAuthentication(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'schemes': required++; valid = (Array.isArray(item) || v.array(item, at)) &&
        v.items(item, checkAuthScheme, at) &&
        (item.length >= 1 || v.minItems(item, 1, at)) &&
        v.maxItems(item, 1, at); break;
      case 'credentials': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 32, at); break;
      default: valid = v.unexpected(at, ['schemes', 'credentials']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['schemes', 'credentials']);
}
