import * as v from '../../support/validation.js';

export function isCloudStorageProtocol(value: unknown): boolean {
  return v.confirm(checkCloudStorageProtocol(value), checkCloudStorageProtocol, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validateCloudStorageProtocol(value: unknown): v.Issue[] {
  return v.issues(checkCloudStorageProtocol(value), checkCloudStorageProtocol, value);
}

export const CloudStorageProtocolSchema: v.StandardSchema<unknown> =
  /* @__PURE__ */ v.standardSchema(validateCloudStorageProtocol);

const choices = /* @__PURE__ */ v.choices(['s3', 'gcs', 'azure_blob']);

export function checkCloudStorageProtocol(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
