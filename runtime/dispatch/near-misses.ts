import type { ToolDefinition } from '../definition.js';
import { findNearMisses } from '../fields/index.js';
import { clip } from './error-text.js';
import { fieldPath } from './issues.js';

const MAX_NAMED = 5;
const MAX_PATH_BYTES = 120;

/**
 * Names the undeclared fields of a request that look like slips for declared ones. Such a request
 * is not refused, so without this its sender would think that the field had been acted on.
 */
export function nearMissNote(
  { request }: ToolDefinition,
  input: unknown,
  tolerated: ReadonlySet<string> | undefined,
): string | undefined {
  if (!request.fields) return undefined;
  const misses = findNearMisses(request.fields, input).filter(
    ({ pointer }) => !tolerated?.has(pointer),
  );
  if (misses.length === 0) return undefined;
  const named = misses.slice(0, MAX_NAMED).map(({ pointer, likely }) => {
    return `\`${clip(fieldPath(pointer), MAX_PATH_BYTES)}\` (did you mean \`${likely}\`?)`;
  });
  if (misses.length > MAX_NAMED) named.push(`and ${misses.length - MAX_NAMED} more`);
  return `The schema does not declare these request fields, so they may have had no effect: ${named.join(', ')}.`;
}
