import { isRecord, pointerKeys, type Json, type JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { Draft } from './draft.js';
import { Outline } from './outline.js';
import { shapeOf } from './read-shape.js';
import type { Shape } from './shape.js';

/**
 * The schema of the value at each pointer of a refused request, cut down to fit in an error.
 * A pointer at which the schema declares nothing is left out.
 */
export function expectedAt(
  pointers: readonly string[],
  source: WireSchema,
  request: unknown,
  maxBytes: number,
): Map<string, JsonObject> {
  const drafts = new Map<string, Draft>();
  for (const pointer of pointers) {
    const part = schemaAt(pointer, source, request);
    if (part === undefined) continue;
    drafts.set(pointer, new Outline(source, { isForWriting: true }).ofValue(part));
  }
  Draft.grow([...drafts.values()], { each: maxBytes, all: maxBytes });
  return new Map(Array.from(drafts, ([pointer, { schema }]) => [pointer, schema]));
}

function schemaAt(pointer: string, source: WireSchema, request: unknown): Json | undefined {
  let parts: Json[] = [source.root];
  let value = request;
  for (const key of pointerKeys(pointer)) {
    const members = new Set<Json>();
    const candidates = new Set(parts);
    for (const part of candidates) {
      const shape = shapeOf(part, source);
      const member = Array.isArray(value) ? shape.items : fieldOf(shape, key);
      if (member !== undefined) members.add(member);
      else for (const arm of armsFor(value, shape, source)) candidates.add(arm);
    }
    parts = [...members];
    value = typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
  }
  return parts.length > 1 ? { anyOf: parts } : parts[0];
}

function fieldOf({ properties, patterns, otherKeys }: Shape, key: string): Json | undefined {
  const matching = () => [...patterns].find(([pattern]) => new RegExp(pattern, 'u').test(key));
  return properties.get(key) ?? matching()?.[1] ?? (isRecord(otherKeys) ? otherKeys : undefined);
}

/** The arms that the value was meant for: those with no constant that it contradicts. */
function armsFor(value: unknown, { unions }: Shape, source: WireSchema): Json[] {
  const arms = unions.flat();
  if (!isRecord(value)) return arms;
  const meant = arms.filter((arm) =>
    [...shapeOf(arm, source).properties].every(([key, field]) => {
      const { values } = shapeOf(field, source);
      return values?.length !== 1 || !Object.hasOwn(value, key) || values[0] === value[key];
    }),
  );
  return meant.length > 0 ? meant : arms;
}
