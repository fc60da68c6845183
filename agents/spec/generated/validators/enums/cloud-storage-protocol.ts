import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices(['s3', 'gcs', 'azure_blob']);

export function checkCloudStorageProtocol(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
