import type { ToolDefinition } from '../../definition.js';
import { isRecord, pointerSegment } from '../../json.js';

/** The manifest says of some searches that they mutate, since they can make a proposal. */
const READ_VERB = /^(?:get|list)_/;

/** The buyer's own data, which is never read. */
const OPAQUE_FIELDS = new Set(['context', 'ext']);

/**
 * Models often fill an optional field with null or "" where they mean to leave it out. A read takes
 * that as absent, unless the schema gives it a meaning. A write does not, since it would be a guess.
 */
export function withoutBlanks({ name, adcp, request }: ToolDefinition, input: unknown): unknown {
  if ((adcp?.mutating && !READ_VERB.test(name)) || !hasBlank(input)) return input;
  const refused = new Set(request.validate(input).map(({ pointer }) => pointer));

  function clean(value: unknown, pointer: string, isInRefused: boolean): unknown {
    const member = (each: unknown, key: string | number) => {
      const at = `${pointer}/${pointerSegment(key)}`;
      const isRefused = isInRefused || refused.has(at);
      return { isRefused, cleaned: clean(each, at, isRefused) };
    };
    if (Array.isArray(value)) return value.map((item, index) => member(item, index).cleaned);
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).flatMap(([key, field]) => {
      if (OPAQUE_FIELDS.has(key) && !isBlank(field)) return [[key, field] as const];
      const { isRefused, cleaned } = member(field, key);
      // A validator stops after some issues, and says nothing of a cursor, which is any string.
      const isDropped = field === null ? refused.size > 0 || isRefused : isRefused;
      return isBlank(field) && (isDropped || key === 'cursor') ? [] : [[key, cleaned] as const];
    });
    return Object.fromEntries(entries);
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
