import fc from 'fast-check';

// Schemas and values draw on the same few keys and constants, so that they often meet.

const key = fc.constantFrom('a', 'b', 'c', 'kind', 'x-1');
const text = fc.constantFrom('', 'a', 'b', 'ab', 'abc', '😀', '12');
const primitive = fc.oneof(fc.constantFrom(null, true, false, 0, 1, 2, -1, 1.5, 4), text);
const count = fc.integer({ min: 0, max: 3 });
const keys = fc.uniqueArray(key, { maxLength: 3 });
const plain = (values, maxKeys) => fc.dictionary(key, values, { maxKeys, noNullPrototype: true });
const typeName = fc.constantFrom(
  'null',
  'boolean',
  'integer',
  'number',
  'string',
  'array',
  'object',
);
const pattern = fc.constantFrom('^a', 'b$', '^[a-c]{1,2}$', '^(x)-\\d$', '.');

function valueOfDepth(depth) {
  if (depth === 0) return primitive;
  const inner = valueOfDepth(depth - 1);
  return fc.oneof(primitive, fc.array(inner, { maxLength: 3 }), {
    arbitrary: plain(inner, 4),
    weight: 3,
  });
}

export const arbitraryValue = valueOfDepth(3);

const one = (keyword, arbitrary) => arbitrary.map((value) => ({ [keyword]: value }));
const combined = (parts, maxLength) =>
  fc.array(parts, { minLength: 1, maxLength }).map((list) => Object.assign({}, ...list));

const assertion = fc.oneof(
  { arbitrary: one('type', typeName), weight: 4 },
  one('type', fc.uniqueArray(typeName, { minLength: 2, maxLength: 3 })),
  one('const', valueOfDepth(1)),
  one(
    'enum',
    fc.uniqueArray(valueOfDepth(1), { minLength: 1, maxLength: 4, selector: JSON.stringify }),
  ),
  fc
    .tuple(
      fc.constantFrom(
        ...'minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minProperties maxProperties'.split(
          ' ',
        ),
      ),
      count,
    )
    .map(([keyword, limit]) => ({ [keyword]: limit })),
  one('multipleOf', fc.constantFrom(0.5, 2)),
  one('pattern', pattern),
  fc.constant({ uniqueItems: true }),
  { arbitrary: one('required', keys), weight: 3 },
  one('dependentRequired', plain(keys, 2)),
);

/** A reference may stand only below a field or an item, unless it leads to a later definition. */
function schemaOfDepth(depth, refs, options) {
  const leaves = [assertion, ...(refs.length > 0 ? [one('$ref', fc.constantFrom(...refs))] : [])];
  if (depth === 0)
    return fc.oneof({ arbitrary: combined(fc.oneof(...leaves), 2), weight: 8 }, fc.boolean());
  const child = schemaOfDepth(depth - 1, options.nestedRefs, options);
  const same = schemaOfDepth(depth - 1, refs, options);
  const list = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  const object = fc.record(
    { type: fc.constant('object'), properties: plain(child, 5), required: keys },
    { requiredKeys: ['properties'], noNullPrototype: true },
  );
  const tagged = fc.tuple(object, text).map(([arm, tag]) => ({
    ...arm,
    properties: { ...arm.properties, kind: { const: tag } },
    required: [...new Set(['kind', ...(arm.required ?? [])])],
  }));
  const arms = fc.oneof(list(same), list(object), list(tagged));
  const rest = fc.oneof(fc.constant(false), child);
  const applicator = fc.oneof(
    { arbitrary: object, weight: 4 },
    fc.constant({ type: 'object' }),
    one('additionalProperties', rest),
    one('patternProperties', fc.dictionary(pattern, child, { maxKeys: 2, noNullPrototype: true })),
    one('propertyNames', assertion),
    one('dependentSchemas', plain(same, 2)),
    one('items', child),
    one('prefixItems', list(child)),
    fc.record(
      { contains: child, minContains: count, maxContains: count },
      { requiredKeys: ['contains'] },
    ),
    one('allOf', arms),
    one('anyOf', arms),
    { arbitrary: one('oneOf', arms), weight: 2 },
    one('not', same),
    fc
      .tuple(same, same, same)
      .map((parts) =>
        Object.fromEntries(['if', 'then', 'else'].map((keyword, index) => [keyword, parts[index]])),
      ),
    ...(options.unevaluated
      ? [one('unevaluatedProperties', rest), one('unevaluatedItems', rest)]
      : []),
  );
  return combined(fc.oneof({ arbitrary: applicator, weight: 4 }, ...leaves), 3);
}

/** A 2020-12 schema with two definitions. One in three is recursive. */
export function arbitrarySchemaWith({ unevaluated }) {
  const refs = ['#/$defs/second', '#/$defs/first', '#'];
  const parts = (isRecursive) =>
    fc.tuple(
      ...[2, 1, 0].map((later) => {
        const forward = refs.slice(0, later);
        return schemaOfDepth(later + 1, forward, {
          nestedRefs: isRecursive ? refs : forward,
          unevaluated,
        });
      }),
    );
  return fc
    .oneof({ arbitrary: parts(false), weight: 2 }, parts(true))
    .map(([root, first, second]) => ({
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      ...root,
      $defs: { first, second },
    }));
}

export const arbitrarySchema = arbitrarySchemaWith({ unevaluated: true });
