import { isAnything } from '../model/graph.js';
import type { JsonType, SchemaNode } from '../model/types.js';
import { derive, exclusion, negate, type Keywords } from './atoms.js';
import { spareKeys, unnamedKey } from './containers.js';
import { itemSchemas, type Bound, type Constraints } from './constraints.js';
import { withField, withItem, withoutFields } from './goals.js';
import { matches } from './pattern.js';
import type { Search } from './search.js';

/** For each bound: the type that it applies to, its opposite, and how far that one is moved. */
const opposites: [Bound, JsonType, Bound, number][] = [
  ['minimum', 'number', 'exclusiveMaximum', 0],
  ['maximum', 'number', 'exclusiveMinimum', 0],
  ['exclusiveMinimum', 'number', 'maximum', 0],
  ['exclusiveMaximum', 'number', 'minimum', 0],
  ['minLength', 'string', 'maxLength', -1],
  ['maxLength', 'string', 'minLength', 1],
  ['minItems', 'array', 'maxItems', -1],
  ['maxItems', 'array', 'minItems', 1],
  ['minProperties', 'object', 'maxProperties', -1],
  ['maxProperties', 'object', 'minProperties', 1],
];

/**
 * One schema for each way to break a plain atom. Every value that breaks it fits one of them,
 * unless `search.markIncomplete()` is called.
 */
export function* violations(
  atom: SchemaNode,
  constraints: Constraints,
  search: Search,
): Generator<SchemaNode> {
  if (atom.never) yield derive(atom, {});
  if (atom.not) yield atom.not;
  yield* scalarViolations(atom);
  if (constraints.kinds.includes('object')) yield* objectViolations(atom, constraints, search);
  if (constraints.kinds.includes('array')) yield* arrayViolations(atom, constraints, search);
}

function* scalarViolations(atom: SchemaNode): Generator<SchemaNode> {
  const { types, pattern, format, assertsFormat, multipleOf } = atom;
  const ofTypeBut = (type: JsonType, keywords: Keywords) =>
    derive(atom, { types: [type], ref: exclusion(atom, keywords) });
  if (atom.const) yield exclusion(atom, { enum: [atom.const.value] });
  if (atom.enum) yield exclusion(atom, { enum: atom.enum });
  if (types) yield exclusion(atom, { types });
  if (pattern) yield ofTypeBut('string', { pattern });
  if (assertsFormat) yield ofTypeBut('string', { format, assertsFormat });
  if (multipleOf) yield ofTypeBut('number', { multipleOf });
  for (const [keyword, type, opposite, shift] of opposites) {
    const bound = atom[keyword];
    if (bound === undefined || (shift < 0 && bound === 0)) continue;
    yield derive(atom, { types: [type], [opposite]: bound + shift });
  }
}

function* objectViolations(
  atom: SchemaNode,
  constraints: Constraints,
  search: Search,
): Generator<SchemaNode> {
  for (const key of atom.required ?? []) {
    if (!constraints.required.has(key)) yield { ...withoutFields(atom, [key]), types: ['object'] };
  }
  for (const [key, schema] of atom.properties ?? []) {
    if (!isAnything(schema)) yield withField(key, negate(schema));
  }

  // The keywords below speak of endless keys, of which only a few are tried.
  const { patternProperties = [], additionalProperties, propertyNames } = atom;
  const others = additionalProperties && !isAnything(additionalProperties) && additionalProperties;
  if (propertyNames && !isAnything(propertyNames)) {
    search.markIncomplete();
    const key = unnamedKey(constraints, search, [negate(propertyNames)]);
    if (key !== undefined) yield withField(key, derive(atom, {}));
  }
  if (!others && patternProperties.length === 0) return;
  search.markIncomplete();
  for (const key of spareKeys({ ...constraints, plain: [...constraints.plain, atom] }, search, 1)) {
    const matching = patternProperties.filter(({ pattern }) => matches(pattern, key));
    for (const { schema } of matching) yield withField(key, negate(schema));
    if (others && matching.length === 0 && !atom.properties?.has(key)) {
      yield withField(key, negate(others));
    }
  }
}

function* arrayViolations(
  atom: SchemaNode,
  constraints: Constraints,
  search: Search,
): Generator<SchemaNode> {
  const { prefixItems = [], items } = atom;
  for (const [index, schema] of prefixItems.entries()) yield withItem(index, negate(schema));
  if (items && prefixItems.length === 0) {
    yield derive(atom, { types: ['array'], contains: negate(items) });
  } else if (items) {
    search.markIncomplete();
    yield withItem(prefixItems.length, negate(items));
  }
  if (atom.uniqueItems && !constraints.plain.some((held) => held.uniqueItems)) {
    search.markIncomplete();
    const value = search.value([...itemSchemas(constraints, 0), ...itemSchemas(constraints, 1)]);
    if (value === undefined) return;
    const twin = derive(atom, { const: { value } });
    yield derive(atom, { types: ['array'], minItems: 2, prefixItems: [twin, twin] });
  }
}
