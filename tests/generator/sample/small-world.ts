import fc from 'fast-check';
import { loadModelFromFiles } from '../../../generator/load/index.js';

// Schemas and values over so few keys and numbers that a fixed list of values tells them apart.

const scalars = [null, true, false, 0, 1, 2, 3, 1.5, '', 'a', 'b', 'ab', 'abc'];
const members = [null, 1, 2, 'a', 'ab', {}, { a: 1 }, { a: 'a', b: 1 }, [], [1]];
const keys = ['a', 'b', 'c'];

export const values = [
  ...scalars,
  [],
  {},
  [1, 1, 1],
  { a: 1, b: 1, c: 1 },
  ...members.flatMap((one) => [
    [one],
    ...[...keys, 'x'].map((key) => ({ [key]: one })),
    ...members.flatMap((two) => [[one, two], { a: one, b: two }, { b: one, c: two }]),
  ]),
];

/** Gives `pick(items)`, which makes one seeded choice each time that it is called. */
export const picker = fc
  .noShrink(fc.infiniteStream(fc.noBias(fc.nat())))
  .map((stream) => (items) => items[stream.next().value % items.length]);

export function randomKeyword(pick, depth) {
  const some = (items) => [...new Set([pick(items), pick(items)])];
  const inner = () => randomSchema(pick, depth - 1);
  const size = () => pick([0, 1, 2]);
  const types = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object', 'object'];
  const side = pick(['min', 'max']);
  const flat = [
    () => ({ type: some(types) }),
    () => ({ type: pick(types) }),
    () => ({ enum: some([...scalars, ...members.slice(5)]) }),
    () => ({ const: pick(scalars) }),
    () => ({ [side + pick(['imum', 'Length', 'Items', 'Properties'])]: size() }),
    () => ({ [pick(['exclusiveMinimum', 'exclusiveMaximum'])]: size() }),
    () => ({ multipleOf: pick([0.5, 1, 2, 3]) }),
    () => ({ pattern: pick(['^a', 'b$', '^.{2}$']) }),
    () => ({ uniqueItems: true }),
    () => ({ required: some(keys) }),
    () => ({ required: [pick(keys)] }),
    () => ({ dependentRequired: { [pick(keys)]: [pick(keys)] } }),
  ];
  const fields = () => ({
    properties: Object.fromEntries(some(keys).map((key) => [key, inner()])),
  });
  const composed = () => ({ [pick(['allOf', 'anyOf', 'oneOf'])]: [inner(), inner()] });
  const nested = [
    ...Array(4).fill(fields),
    ...Array(3).fill(composed),
    () => ({ [pick(['not', 'items', 'additionalProperties', 'propertyNames'])]: inner() }),
    () => ({ [pick(['not', 'items', 'unevaluatedItems', 'unevaluatedProperties'])]: inner() }),
    () => ({ contains: inner(), [`${side}Contains`]: size() }),
    () => ({ prefixItems: [inner()] }),
    () => ({ patternProperties: { [pick(['^[ab]', '^[bx]'])]: inner() } }),
    () => ({ dependentSchemas: { [pick(keys)]: inner() } }),
    () => ({ properties: { [pick(keys)]: { $ref: '#' } } }),
    () => ({ if: inner(), [pick(['then', 'else'])]: inner() }),
  ];
  return pick(depth > 0 ? [...flat, ...nested] : flat)();
}

export function randomSchema(pick, depth) {
  const count = pick([0, 1, 1, 1, 2, 2, 2, 2, 3, 3]);
  if (count === 0) return pick([true, false]);
  return Object.assign({}, ...Array.from({ length: count }, () => randomKeyword(pick, depth)));
}

export function modelOfSchema(schema) {
  const root = { $schema: 'https://json-schema.org/draft/2020-12/schema', allOf: [schema] };
  return loadModelFromFiles({ 'root.json': root }).model;
}
