import * as v from '../../support/validation.js';
import { checkAttributionModel } from '../enums/attribution-model.js';
import { checkDuration } from './duration.js';

export function checkAttributionWindow(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'post_click': valid = checkDuration(item, at); break;
      case 'post_view': valid = checkDuration(item, at); break;
      case 'model': valid = checkAttributionModel(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return true;
}
