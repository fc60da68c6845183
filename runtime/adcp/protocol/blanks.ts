import type { ToolDefinition } from '../../definition.js';
import { isRecord, pointerSegment } from '../../json.js';

/** The manifest says of some searches that they mutate, since they can make a proposal. */
const READ_VERB = /^(?:get|list)_/;

/** The buyer's own data, which is never read. */
const OPAQUE_FIELDS = new Set(['context', 'ext']);

/**
 * Models often fill an optional field with null or "" where they mean to leave it out. A read takes
 * that as absent, where the schema gives it no meaning. A write does not, since it would be a guess.
 */
export function withoutBlanks({ name, adcp, request }: ToolDefinition, input: unknown): unknown {
  if ((adcp?.mutating && !READ_VERB.test(name)) || !hasBlank(input)) return input;
  const refused = new Set(request.validate(input).map(({ pointer }) => pointer));
  // A rule of the whole request may refuse a field for being there at all.
  const isAnyNullRefused = refused.has('');

  function clean(value: unknown, pointer: string, isInRefused: boolean): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).flatMap(([key, field]: [string, unknown]) => {
      const at = `${pointer}/${pointerSegment(key)}`;
      const isRefused = isInRefused || refused.has(at) || (field === null && isAnyNullRefused);
      // The schema takes any string as a cursor.
      if (isBlank(field) && isRecord(value) && (isRefused || key === 'cursor')) return [];
      return [[key, OPAQUE_FIELDS.has(key) ? field : clean(field, at, isRefused)] as const];
    });
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
  return clean(input, '', false);
}

function isBlank(value: unknown): boolean {
  return value === null || value === '';
}

function hasBlank(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return isBlank(value);
  return Object.values(value).some(hasBlank);
}
