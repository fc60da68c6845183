import type { Json, JsonObject } from '../json.js';
import { textOf } from './keywords.js';
import { argumentType, shapeOf } from './read-shape.js';
import type { Shape } from './shape.js';

// Small parts of an outline.

/** Only the type of a value, and of its items. */
export function bareOf(part: Json): JsonObject {
  const typed = (each: Json) => withItems({ type: argumentType(each) });
  const { items } = shapeOf(part);
  return { ...typed(part), ...(items !== undefined && { items: typed(items) }) };
}

/** Some hosts refuse an array that has no `items`. */
export function withItems(schema: JsonObject): JsonObject {
  return [schema['type']].flat().includes('array') ? { ...schema, items: {} } : schema;
}

/** A pattern that counts its characters needs no lengths beside it. */
export function limitsOf({ limits }: Shape): JsonObject {
  const { minLength, maxLength, ...rest } = limits;
  const count = `{${JSON.stringify(minLength)},${JSON.stringify(maxLength)}}$`;
  return textOf(rest['pattern'])?.endsWith(count) ? rest : limits;
}

export function isClosed({ otherKeys, patterns }: Shape): boolean {
  return otherKeys === false && patterns.size === 0;
}
