import * as v from '../../support/validation.js';

export function isVersionEnvelope(value: unknown): boolean {
  return v.confirm(checkVersionEnvelope(value), checkVersionEnvelope, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVersionEnvelope(value: unknown): v.Issue[] {
  return v.issues(checkVersionEnvelope(value), checkVersionEnvelope, value);
}

export const VersionEnvelopeSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVersionEnvelope);

export function isVersionEnvelopeAdcpMajorVersion(value: unknown): boolean {
  return v.confirm(checkVersionEnvelopeAdcpMajorVersion(value), checkVersionEnvelopeAdcpMajorVersion, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVersionEnvelopeAdcpMajorVersion(value: unknown): v.Issue[] {
  return v.issues(checkVersionEnvelopeAdcpMajorVersion(value), checkVersionEnvelopeAdcpMajorVersion, value);
}

export const VersionEnvelopeAdcpMajorVersionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVersionEnvelopeAdcpMajorVersion);

export function isVersionEnvelopeAdcpVersion(value: unknown): boolean {
  return v.confirm(checkVersionEnvelopeAdcpVersion(value), checkVersionEnvelopeAdcpVersion, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateVersionEnvelopeAdcpVersion(value: unknown): v.Issue[] {
  return v.issues(checkVersionEnvelopeAdcpVersion(value), checkVersionEnvelopeAdcpVersion, value);
}

export const VersionEnvelopeAdcpVersionSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateVersionEnvelopeAdcpVersion);

const pattern = /^(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)(?:-[a-zA-Z0-9](?:[a-zA-Z0-9.-]*[a-zA-Z0-9])?)?$/u;

export function checkVersionEnvelope(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'adcp_version': valid = checkVersionEnvelopeAdcpVersion(item, at); break;
      case 'adcp_major_version': valid = checkVersionEnvelopeAdcpMajorVersion(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}

export function checkVersionEnvelopeAdcpMajorVersion(value: unknown, report?: v.Report): boolean {
  return v.integer(value, report) && v.minimum(value, 1, report) && v.maximum(value, 99, report);
}

export function checkVersionEnvelopeAdcpVersion(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.pattern(value, pattern, report);
}
