import * as v from '../../support/validation.js';
import { checkExt } from './ext.js';

const pattern = /^sha256:[a-f0-9]{64}$/u;

export function checkAudienceEvidencePin(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'evidence_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'snapshot_id': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'version': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.minLength(item, 1, at); break;
      case 'content_digest': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.pattern(item, pattern, at); break;
      case 'ext': valid = checkExt(item, at); break;
      default: valid = v.unexpected(at, [
        'evidence_id', 'snapshot_id', 'version', 'content_digest', 'ext',
      ]);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 ||
    v.missing(report, value, ['evidence_id', 'snapshot_id', 'version', 'content_digest']);
}
