import * as v from '../../support/validation.js';

export function checkPaginationRequest(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'max_results': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)) &&
        v.maximum(item, 100, at); break;
      case 'cursor': valid = typeof item === 'string' || v.string(item, at); break;
      default: valid = v.unexpected(at, ['max_results', 'cursor']);
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
