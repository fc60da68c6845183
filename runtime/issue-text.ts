import { pointerKeys } from './json.js';
import type { Issue } from './validation/issue.js';

const MAX_ISSUES_IN_MESSAGE = 3;

/** `/packages/0/budget` as `packages[0].budget`. */
export function fieldPath(pointer: string): string {
  return pointerKeys(pointer)
    .map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : index === 0 ? key : `.${key}`))
    .join('');
}

export function summarise(issues: readonly Pick<Issue, 'pointer' | 'message'>[]): string {
  const shown = issues
    .slice(0, MAX_ISSUES_IN_MESSAGE)
    .map(({ pointer, message }) => (pointer ? `${fieldPath(pointer)}: ${message}` : message));
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`);
  return shown.join('; ');
}
