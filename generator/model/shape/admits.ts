import { isRecord, type Json, type JsonObject } from '../../../runtime/json.js';
import { regExpOf } from '../patterns.js';
import type { ObjectShape } from './closing.js';
import { contains } from './domain.js';
import { shapeOf } from './index.js';
import type { Term } from './terms.js';

/**
 * Whether the type takes a value that the schema does. It may not: types refuse undeclared fields,
 * and a kind of value that a schema with no `type` does not describe.
 */
export function admits(term: Term, value: Json): boolean {
  const { domain, objects, lists } = shapeOf(term);
  if (!contains(domain, value)) return false;
  if (Array.isArray(value) && domain.kinds.includes('array')) {
    return lists.some(({ prefix, items }) => {
      return value.every((item, index) => admits(prefix[index] ?? items, item));
    });
  }
  if (!isRecord(value) || !domain.kinds.includes('object')) return true;
  return objects.some((object) => takes(object, value));
}

function takes(object: ObjectShape, value: JsonObject): boolean {
  return Object.keys(value).every((key) => {
    const held = termAt(object, key);
    return held !== undefined && admits(held, value[key] ?? null);
  });
}

/** The arm of the type that takes the value. Of several, the one that lacks the fewest fields. */
export function objectFor(term: Term, value: JsonObject): ObjectShape | undefined {
  const fitting = shapeOf(term).objects.filter((object) => takes(object, value));
  const missing = ({ fields }: ObjectShape) =>
    [...fields].filter(([key, { required }]) => required && !Object.hasOwn(value, key)).length;
  return fitting.sort((a, b) => missing(a) - missing(b))[0];
}

export function termAt({ fields, patterns, others }: ObjectShape, key: string): Term | undefined {
  const declared = fields.get(key) ?? patterns.find(({ pattern }) => regExpOf(pattern).test(key));
  return declared?.term ?? others;
}
