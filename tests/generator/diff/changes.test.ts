import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { changesBetween, modelOf, number, object, string, treeWith } from './support.js';

const changes = (direction, before, after) =>
  changesBetween(treeWith(direction, before), treeWith(direction, after));
const told = (list) => list.map(({ kind, path }) => `${kind} ${path}`).sort();
const field = (schema) => object({ a: schema });
const closed = { additionalProperties: false };
const tagged = (kind, more = {}) => object({ kind: { const: kind }, ...more }, ['kind']);
const list = (more) => field({ type: 'array', items: number, ...more });
const when = (consequence) => ({
  ...object({ a: string, b: number }),
  ...JSON.parse(`{ "if": { "required": ["a"] }, "then": ${JSON.stringify(consequence)} }`),
});

// Verdicts are [buyers, handlers], for a request and then for a reply.
const narrows = [
  [true, false],
  [false, true],
];
const widens = [
  [false, false],
  [true, false],
];
const widensType = [
  [false, 'unknown'],
  [true, false],
];
const safe = [
  [false, false],
  [false, false],
];

// prettier-ignore
const table = [
  ['field-added b', field(string), object({ a: string, b: number }), safe],
  ['field-added b', object(), object({ b: number }), safe],
  ['field-added b', object({ a: string }, [], closed), object({ a: string, b: number }, [], closed), widens],
  ['required-field-added b', field(string), object({ a: string, b: number }, ['b']), narrows],
  ['field-removed b', object({ a: string, b: number }), field(string), [['unknown', 'unknown'], ['unknown', true]]],
  ['field-removed b', object({ a: string, b: number }, ['b']), field(string), [['unknown', 'unknown'], [true, true]]],
  ['field-removed b', object({ a: string, b: number }, [], closed), object({ a: string }, [], closed), [[true, 'unknown'], ['unknown', true]]],
  ['made-required a', field(string), object({ a: string }, ['a']), narrows],
  ['made-optional a', object({ a: string }, ['a']), field(string), widensType],
  ['deprecated a', field(string), field({ ...string, deprecated: true }), safe],
  ['default-changed a', field({ default: 1 }), field({ default: 2 }), [['unknown', 'unknown'], ['unknown', false]]],
  ['type-changed a', field(string), field({ type: ['string', 'null'] }), widensType],
  ['type-changed a', field(number), field({ type: 'integer' }), narrows],
  ['type-changed a', field({ ...string, minLength: 2 }), field(number), [[true, 'unknown'], [true, true]]],
  ['enum-values-added a', field({ enum: [1] }), field({ enum: [1, 2] }), [[false, 'unknown'], ['unknown', false]]],
  ['enum-values-removed a', field({ enum: [1, 2] }), field({ const: 1 }), narrows],
  ['enum-values-removed a', field(string), field({ enum: ['example'] }), narrows],
  ['bound-changed a', field({ maximum: 9 }), field({ maximum: 8.5 }), narrows],
  ['bound-changed a', field({ maxLength: 9 }), field({ maxLength: 300 }), widens],
  ['bound-changed a', field({ multipleOf: 0.01 }), field({ multipleOf: 0.02 }), [[true, false], ['unknown', true]]],
  ['bound-changed a', list(), list({ uniqueItems: true }), narrows],
  ['bound-changed a', list({ minItems: 1 }), list(), widens],
  ['bound-changed a[1]', list(), list({ prefixItems: [number, { ...number, minimum: 1 }] }), narrows],
  ['pattern-changed a', field(string), field({ ...string, pattern: '^[a-z]+$' }), narrows],
  ['pattern-changed a', field({ pattern: '^[a-z]+$' }), field({ pattern: '^[a-z0-9]+$' }), [['unknown', false], [true, 'unknown']]],
  ['format-changed a', field({ ...string, format: 'date' }), field(string), widens],
  ['other-fields-changed ', field(string), object({ a: string }, [], closed), narrows],
  ['type-changed a.*', field({ additionalProperties: number }), field({ additionalProperties: { type: 'integer' } }), narrows],
  ['bound-changed a{key}', field({ type: 'object' }), field({ type: 'object', propertyNames: { maxLength: 3 } }), narrows],
  ['union-arm-added a', field({ oneOf: [tagged('x')] }), field({ oneOf: [tagged('y'), tagged('x')] }), widensType],
  ['union-arm-removed a', field({ anyOf: [string, number] }), field(string), narrows],
  ['union-changed a', field({ anyOf: [number, { minimum: 5 }] }), field({ oneOf: [number, { minimum: 5 }] }), narrows],
  ['union-changed ', object({ a: string, b: string }), object({ a: string, b: string }, [], { anyOf: [{ required: ['a'] }, { required: ['b'] }] }), narrows],
  ['rule-changed a', field(string), object({ a: string }, [], { not: { required: ['a'] } }), narrows],
  ['rule-changed ', object({ a: string, b: number }), when({ required: ['b'] }), narrows],
  ['rule-changed ', object({ a: string, b: number }, [], { dependencies: { a: ['b'] } }), object({ a: string, b: number }), widensType],
  ['rule-changed a', list(), list({ contains: { const: 3 } }), narrows],
  ['bound-changed b', when({ properties: { b: { minimum: 1 } } }), when({ properties: { b: { minimum: 2 } } }), narrows],
];

for (const [index, [expected, before, after, verdicts]] of table.entries()) {
  test(`row ${index}: ${expected} is judged by direction, with true witnesses`, () => {
    for (const [at, direction] of ['request', 'response'].entries()) {
      const found = changes(direction, before, after);
      assert.equal(told(found), [expected]);
      const [{ breaks, breaking, witnesses, kind }] = found;
      assert.equal([breaks.buyers, breaks.handlers], verdicts[at], direction);
      if (breaking === true && kind !== 'field-removed') assert.ok(witnesses.length > 0);
      for (const { acceptedBy, payload } of witnesses) {
        const accepts = (schema) =>
          compileValidator(modelOf({ 'it.json': schema }).documents[0].root).is(payload);
        assert.equal(
          [accepts(before), accepts(after)],
          [acceptedBy === 'old', acceptedBy === 'new'],
        );
      }
    }
  });
}

const defs = (definitions, schema) => ({ ...schema, definitions });
const ref = (name) => ({ $ref: `#/definitions/${name}` });
const node = (name, more) => object({ children: { type: 'array', items: ref(name) }, ...more });

// prettier-ignore
const rewordings = {
  'prose and order': [object({ a: { enum: [1, 2], description: 'x' }, b: string }, ['a', 'b']), object({ b: string, a: { enum: [2, 1], title: 'y' } }, ['b', 'a'])],
  'fields moved into allOf and $ref': [object({ a: string, b: number }, ['a']), defs({ part: object({ a: string }, ['a']) }, { allOf: [ref('part'), object({ b: number })] })],
  'a field hoisted out of the arms': [field({ oneOf: [tagged('x', { id: string }), tagged('y', { id: string })] }), field({ properties: { id: string }, oneOf: [tagged('y'), tagged('x')] })],
  'arms regrouped': [field({ anyOf: [tagged('x'), tagged('y'), string] }), field({ anyOf: [{ anyOf: [tagged('x'), tagged('y')] }, string] })],
  'an enum as constants': [field({ enum: ['x', 'y'] }), field({ oneOf: [{ const: 'x' }, { const: 'y' }] })],
  'types as a union': [field({ type: ['string', 'null'] }), field({ anyOf: [string, { type: 'null' }] })],
  'a bound said another way': [field({ type: 'integer', minimum: 1 }), field({ type: 'integer', exclusiveMinimum: 0 })],
  'a bound that the pattern implies': [field({ pattern: '^[A-Z]{3}$' }), field({ pattern: '^[A-Z]{3}$', maxLength: 3 })],
  'a condition as a dependency': [when({ required: ['b'] }), object({ a: string, b: number }, [], { dependencies: { a: ['b'] } })],
  'a renamed recursive definition': [defs({ tree: node('tree') }, field(ref('tree'))), defs({ branch: node('branch') }, field(ref('branch')))],
};

for (const [name, [before, after]] of Object.entries(rewordings)) {
  test(`no change: ${name}`, () => {
    assert.equal(told(changes('response', before, after)), []);
    assert.equal(told(changes('response', after, before)), []);
  });
}

test('a change inside a cycle is told once, by its shortest path', () => {
  const tree = (id) => defs({ tree: node('tree', { id }) }, field(ref('tree')));
  assert.equal(told(changes('request', tree(string), tree(number))), ['type-changed a.id']);
});

test('a change in a shared schema is told once, with every tool and path', () => {
  const money = { $ref: 'money.json' };
  const tree = (amount) => ({
    'money.json': object({ amount }),
    'buy-request.json': object({ lines: { type: 'array', items: object({ cost: money }) } }),
    'buy-response.json': object(),
    'quote-request.json': object({ cap: money, floor: money }),
    'quote-response.json': object(),
  });
  const [change, ...more] = changesBetween(tree(number), tree({ ...number, minimum: 0 }));
  assert.equal(more, []);
  assert.equal(change.tools.toSorted(), ['buy', 'quote']);
  assert.is(change.schema, 'money.json#/properties/amount');
  assert.equal(
    change.places.map(({ of, path }) => `${of} ${path}`),
    ['quote cap.amount', 'quote floor.amount', 'buy lines[].cost.amount'],
  );
});

test('the same edit to two fields is two changes', () => {
  const both = (schema) => object({ a: schema, b: schema });
  const found = changes('request', both(string), both(number));
  assert.equal(told(found), ['type-changed a', 'type-changed b']);
});

test('a change in one arm names the arm', () => {
  const union = (size) => ({ oneOf: [tagged('x', { size }), tagged('y', { size: number })] });
  const [change] = changes('response', union(number), union(string));
  assert.is(change.when, 'kind is "x"');
  assert.is(change.witnesses[0].payload.kind, 'x');
});

test('a rule about a new field is part of that field, not a break', () => {
  const after = object({ a: string, b: number }, [], { dependencies: { b: ['a'] } });
  assert.equal(told(changes('request', field(string), after)), ['field-added b']);
});

test('a branch that newly limits a field which was required but undeclared is a break', () => {
  const branch = (consequence) => ({ ...when(consequence), required: ['c'] });
  const found = changes(
    'request',
    branch({ minProperties: 1 }),
    branch({ minProperties: 1, properties: { c: number } }),
  );
  assert.equal(
    found.map(({ path, breaking }) => [path, breaking]),
    [['c', true]],
  );
});

test('renames are told by name or by a distinctive schema, never by a plain type', () => {
  const renamedTo = (before, after) =>
    changes('response', object(before), object(after)).flatMap((it) => it.renamedTo ?? []);
  assert.equal(renamedTo({ deliveries: string }, { media_deliveries: string }), [
    'media_deliveries',
  ]);
  assert.equal(renamedTo({ status: { enum: [1, 2] } }, { verdict: { enum: [1, 2] } }), ['verdict']);
  assert.equal(renamedTo({ colour: string }, { weight: string }), []);
  assert.equal(renamedTo({ colour: string }, { color: number }), []);
});

test('a change that cannot be decided is unknown, not safe', () => {
  const hard = (digit) => field({ ...string, pattern: `^(?!.*${digit}{40})` });
  assert.equal(
    changes('request', hard(7), hard(8)).map(({ breaking }) => breaking),
    ['unknown'],
  );
});

test('tools that come and go', () => {
  const tool = (name) => ({
    [`${name}-request.json`]: object(),
    [`${name}-response.json`]: object(),
  });
  const found = changesBetween(
    { ...tool('keep'), ...tool('go') },
    { ...tool('keep'), ...tool('come') },
  );
  assert.equal(
    found.map(({ kind, tools, breaking }) => [kind, tools, breaking]),
    [
      ['tool-removed', ['go'], true],
      ['tool-added', ['come'], false],
    ],
  );
});

test('a tree without tools is compared schema by schema', () => {
  const found = changesBetween(
    { 'gone.json': string, 'id.json': string },
    { 'id.json': { ...string, minLength: 1 } },
  );
  assert.equal(told(found), ['bound-changed ', 'schema-removed ']);
  assert.equal(found[1].witnesses, [{ of: 'id.json', acceptedBy: 'old', payload: '' }]);
});

test('sharing that doubles at each level stays small', () => {
  const tower = (leaf) => {
    const levels = Array.from({ length: 40 }, (_, at) => [
      `l${at}`,
      object({ x: ref(`l${at + 1}`), y: ref(`l${at + 1}`) }),
    ]);
    return defs({ ...Object.fromEntries(levels), l40: leaf }, field(ref('l0')));
  };
  const found = changes('request', tower(string), tower(number));
  assert.equal(
    found.map(({ breaking, places }) => [breaking, places.length]),
    [[true, 4]],
  );
});

test('a chain of references that is longer than the call stack', () => {
  const chain = (leaf) => {
    const links = Array.from({ length: 3000 }, (_, at) => [
      `l${at}`,
      object({ x: ref(`l${at + 1}`) }),
    ]);
    return defs({ ...Object.fromEntries(links), l3000: leaf }, field(ref('l0')));
  };
  const found = changes('request', chain(string), chain(number));
  assert.equal(
    found.map(({ kind, breaking }) => [kind, breaking]),
    [['type-changed', 'unknown']],
  );
});

test('a file that only holds schemas is compared by each of them', () => {
  const file = (id) => ({ 'all.json': { $defs: { Pet: object({ id }) } } });
  const [change] = changesBetween(file(string), file(number));
  assert.equal(
    [change.kind, change.places],
    ['type-changed', [{ of: 'all.json#/$defs/Pet', path: 'id' }]],
  );
});

test.run();
