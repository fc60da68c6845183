import { isRecord, memberOf, pointerKeys, type Json, type JsonObject } from '../json.js';
import { memoised } from '../memoised.js';
import { atOnce } from '../slices.js';
import type { WireSchema } from '../wire-schema.js';
import { Draft } from './draft.js';
import { Outline } from './outline.js';
import { shapeOf } from './read-shape.js';
import type { Shape } from './shape.js';

/** Budgets are rounded down to this, so that few drawings of one schema are ever kept. */
const BUDGET_STEP = 100;

const drawingsOf = memoised((_part: JsonObject) => new Map<number, JsonObject>());

/**
 * The schema of the value at each pointer of a refused request, cut down to fit in an error. For a
 * field that is not declared it gives the object around it, but never the root.
 */
export function expectedAt(
  pointers: readonly string[],
  { root }: WireSchema,
  request: unknown,
  maxBytes: number,
): Map<string, JsonObject> {
  const found = new Map<string, JsonObject[]>();
  for (const pointer of pointers) {
    for (const place of [pointer, pointer.slice(0, pointer.lastIndexOf('/'))]) {
      const parts = place === '' ? [] : schemasAt(place, root, request).filter(isObject);
      if (parts.length === 0) continue;
      found.set(place, parts);
      break;
    }
  }
  const expected = new Map<string, JsonObject>();
  for (const [place, parts] of found) {
    const [only, ...others] = parts;
    const part = only && others.length === 0 ? only : { anyOf: parts };
    expected.set(place, drawing(part, maxBytes / found.size));
  }
  return expected;
}

function isObject(part: Json): part is JsonObject {
  return isRecord(part);
}

function drawing(part: JsonObject, maxBytes: number): JsonObject {
  const budget = Math.floor(maxBytes / BUDGET_STEP) * BUDGET_STEP;
  const byBudget = drawingsOf(part);
  let schema = byBudget.get(budget);
  if (!schema) {
    const draft = new Outline({ isForWriting: true, isShallow: true }).ofValue(part);
    atOnce(Draft.grow([draft], { each: budget, all: budget }));
    byBudget.set(budget, (schema = draft.schema));
  }
  return schema;
}

function schemasAt(pointer: string, root: Json, request: unknown): Json[] {
  let parts: Json[] = [root];
  let value = request;
  for (const key of pointerKeys(pointer)) {
    const members = new Set<Json>();
    const candidates = new Set(parts);
    for (const part of candidates) {
      const shape = shapeOf(part);
      const member = Array.isArray(value) ? shape.items : fieldOf(shape, key);
      if (member !== undefined) members.add(member);
      else for (const arm of armsFor(value, shape)) candidates.add(arm);
    }
    parts = [...members];
    value = memberOf(value, key);
  }
  return parts;
}

function fieldOf({ properties, patterns, otherKeys }: Shape, key: string): Json | undefined {
  const matching = () => [...patterns].find(([pattern]) => new RegExp(pattern, 'u').test(key));
  return properties.get(key) ?? matching()?.[1] ?? (isRecord(otherKeys) ? otherKeys : undefined);
}

/** The arms that the value was meant for: those with no constant that it contradicts. */
function armsFor(value: unknown, { unions }: Shape): Json[] {
  const arms = unions.flat();
  if (!isRecord(value)) return arms;
  const meant = arms.filter((arm) =>
    [...shapeOf(arm).properties].every(([key, field]) => {
      const { values } = shapeOf(field);
      return values?.length !== 1 || !Object.hasOwn(value, key) || values[0] === value[key];
    }),
  );
  return meant.length > 0 ? meant : arms;
}
