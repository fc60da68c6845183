import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pruneUndeclared } from '../../../runtime/fields/index.js';
import { isRecord } from '../../../runtime/json.js';
import { surveyFields } from '../../../scripts/conformance/types/declared.js';
import { rule, Workbench } from './workbench.js';

const seed = Number(process.env.SEED ?? 1);
const key = fc.constantFrom('a', 'b', 'c', 'd');
const scalar = fc.constantFrom('x', 'y', 1, true, null);
const keys = fc.uniqueArray(key, { minLength: 1, maxLength: 2 });
const few = (item) => fc.array(item, { minLength: 2, maxLength: 3 });
const byKey = (item, maxKeys) => fc.dictionary(key, item, { maxKeys, noNullPrototype: true });

const leaf = fc.oneof(
  fc.constantFrom(true, { type: 'string' }, { type: ['number', 'null'] }, { type: 'object' }),
  fc.record({ const: scalar }),
  fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1 }) }),
  fc.constant({ $ref: '#/$defs/shared' }),
);

const withTitles = (arms) => arms.map((arm, index) => ({ ...arm, title: `Some Arm ${index}` }));

/** Enough rules on the key `a` to be read as one union. */
function tagRules(outcome) {
  const properties = fc.record({
    a: fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1 }) }),
  });
  const condition = fc.record(
    { properties, required: fc.constant(['a']), type: fc.constant('object') },
    { requiredKeys: ['properties'] },
  );
  const one = fc.tuple(condition, outcome).map((parts) => rule(...parts));
  return fc.array(one, { minLength: 3, maxLength: 4 });
}

/** Keywords about an object, nested `depth` deep in place and `levels` deep in its fields. */
function keywords(depth, levels) {
  const field = levels > 0 ? fc.oneof(leaf, nested(levels - 1)) : leaf;
  const own = [
    fc.record({ properties: byKey(field, 3) }),
    fc.record({ properties: byKey(field, 3), required: keys }),
    fc.record({ required: keys }),
  ];
  if (depth === 0) return fc.oneof(...own);
  const inner = keywords(depth - 1, levels);
  const branches = fc.tuple(inner, inner, fc.option(inner, { freq: 2, nil: true }));
  const group = fc.oneof(
    ...own,
    ...['allOf', 'anyOf', 'oneOf'].map((keyword) => fc.record({ [keyword]: few(inner) })),
    branches.map((three) => rule(...three)),
    fc.record({ not: inner }),
    fc.record({ allOf: tagRules(inner) }),
    fc.record({ anyOf: few(inner).map(withTitles) }),
    fc.constant({ additionalProperties: true }),
    fc.record({ dependentRequired: byKey(keys, 1) }),
    fc.record({ dependentSchemas: byKey(inner, 1) }),
    fc.record({ additionalProperties: fc.oneof(fc.constant(false), leaf) }),
    fc.record({ unevaluatedProperties: fc.oneof(fc.constant(false), leaf) }),
    fc.record({ patternProperties: fc.record({ '^d': field }) }),
    fc.constant({ $ref: '#/$defs/base' }),
  );
  return fc.array(group, { minLength: 1, maxLength: 3 }).map((all) => Object.assign({}, ...all));
}

const asObject = (schema) => ({ type: 'object', ...schema });

function nested(levels) {
  const item = keywords(1, levels).map(asObject);
  return fc.oneof(item, fc.record({ type: fc.constant('array'), items: item }));
}

const schemas = fc.tuple(keywords(2, 1), nested(0), keywords(0, 0)).map(([root, shared, base]) => ({
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  ...asObject(root),
  $defs: { shared, base },
}));

const inner = byKey(scalar, 3);
const values = byKey(fc.oneof(scalar, scalar, inner, fc.array(inner, { maxLength: 2 })), 4);

function only(pointers, value, at = '') {
  if (Array.isArray(value)) return value.map((item, i) => only(pointers, item, `${at}/${i}`));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([name]) => pointers.has(`${at}/${name}`));
  return Object.fromEntries(kept.map(([k, field]) => [k, only(pointers, field, `${at}/${k}`)]));
}

/** Reports the shortest, which is the easiest to read. */
function assertNone(faults) {
  const [shortest] = faults.map((each) => JSON.stringify(each)).sort((a, b) => a.length - b.length);
  assert.not(shortest, shortest);
}

const bench = new Workbench();
const trials = [];

test.before(async () => {
  const candidates = fc.sample(values, { seed, numRuns: 400 });
  for (const schema of fc.sample(schemas, { seed, numRuns: 120 })) {
    const tree = await bench.add({ 'root.json': schema });
    for (const value of candidates.filter(tree.isValid).slice(0, 12)) {
      const { undeclared } = pruneUndeclared(tree.table, value);
      const { declared } = surveyFields(tree.root, value);
      const lost = undeclared.filter(({ pointer }) => declared.has(pointer));
      const bare = only(declared, value);
      const isExact =
        tree.isValid(bare) &&
        isDeepStrictEqual(only(surveyFields(tree.root, bare).declared, bare), bare);
      const errors = isExact && [tree.assign(bare), tree.check(bare)];
      trials.push({ schema, value, bare, undeclared, lost, errors });
    }
  }
});

test('the types of random schemas compile', () => {
  assert.is(bench.compile(), '');
});

test('the guard keeps every declared field of a valid value', () => {
  assert.ok(trials.filter(({ undeclared }) => undeclared.length > 0).length > 25);
  const faults = trials.filter(({ lost }) => lost.length > 0);
  assertNone(faults.map(({ lost, value, schema }) => ({ lost, value, schema })));
});

test('a valid value with only declared fields compiles', () => {
  const exact = trials.filter(({ errors }) => errors);
  assert.ok(exact.filter(({ bare }) => Object.keys(bare).length > 0).length > 100);
  const verdicts = exact.map(({ errors, bare, schema }) => {
    return { errors: errors.map((get) => get()).join(''), bare, schema };
  });
  assertNone(verdicts.filter(({ errors }) => errors));
});

test.run();
