import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { maxDepth } from '../../../runtime/validation/index.js';
import { formatNames } from '../../../runtime/validation/format-names.js';
import { isMultipleOf } from '../../../runtime/validation/numbers.js';
import { validatorOf } from './support.js';

function nest(depth, leaf, wrap = (next) => ({ next })) {
  let value = leaf;
  for (let level = 0; level < depth; level++) value = wrap(value);
  return value;
}

/** An object that counts how often its field is read: a measure of work that needs no clock. */
function counter(content) {
  const leaf = {
    get next() {
      count.reads++;
      return content;
    },
  };
  const count = { reads: 0, leaf };
  return count;
}

const keywordsOf = (issues) => issues.map(({ keyword }) => keyword);

for (const [name, schema] of Object.entries({
  'any value': true,
  'an open object': { type: 'object' },
  'a recursive schema': { properties: { next: { $ref: '#' } } },
  'a wrapped recursive schema': { allOf: [{ properties: { next: { $ref: '#' } } }] },
  'a recursive union': { anyOf: [{ type: 'null' }, { additionalProperties: { $ref: '#' } }] },
})) {
  test(`nesting is limited exactly, under ${name}`, () => {
    const validator = validatorOf(schema);
    const cycle = {};
    cycle.next = cycle;
    assert.ok(validator.is(nest(maxDepth, null)));
    for (const value of [nest(maxDepth + 1, null), nest(100_000, null), cycle]) {
      assert.not(validator.is(value));
      assert.equal(keywordsOf(validator.validate(value)), ['depth']);
    }
  });
}

const arm = (next, more) => ({ type: 'object', properties: { next }, ...more });
const self = { $ref: '#' };
const ladder = Array.from({ length: 60 }, (_, level) => {
  const next = level < 59 ? { $ref: `#/$defs/${level + 1}` } : arm({ type: 'null' });
  return [level, { oneOf: [arm(next), arm(next, { minProperties: 2 })] }];
});

for (const [name, schema] of Object.entries({
  oneOf: { oneOf: [{ type: 'null' }, arm(self), arm(self, { minProperties: 2 })] },
  allOf: {
    type: ['object', 'null'],
    allOf: [{ additionalProperties: self }, { additionalProperties: self }],
  },
  if: JSON.parse(`{ "type": ["object", "null"], "if": { "properties": { "next": { "$ref": "#" } } },
    "then": { "properties": { "next": { "$ref": "#" } } }, "else": false }`),
  unevaluatedProperties: {
    anyOf: [
      { type: 'null' },
      ...[1, 2].map((most) =>
        arm({ $ref: '#', unevaluatedProperties: false }, { maxProperties: most }),
      ),
    ],
  },
  'a ladder of unions': { $ref: '#/$defs/0', $defs: Object.fromEntries(ladder) },
})) {
  test(`work does not multiply with depth under ${name}`, () => {
    const validator = validatorOf(schema);
    for (const [content, valid] of [
      [null, true],
      [1, false],
    ]) {
      const count = counter(content);
      assert.is(validator.validate(nest(60, count.leaf)).length === 0, valid);
      assert.ok(count.reads < 3000, `The innermost field was read ${count.reads} times.`);
    }
  });
}

test('uniqueItems reads each of many items a few times', () => {
  const counts = Array.from({ length: 5000 }, (_, index) => counter([index / 2]));
  const items = counts.map(({ leaf }) => leaf);
  const validator = validatorOf({ uniqueItems: true });
  assert.ok(validator.is(items));
  assert.ok(counts.every(({ reads }) => reads < 10));
  assert.is(validator.validate([...items, { next: [-0], gone: undefined }])[0].pointer, '/5000');
});

test('a changed value is checked afresh', () => {
  const validator = validatorOf({
    oneOf: [{ type: 'null' }, arm(self), arm(self, { minProperties: 2 })],
  });
  const value = nest(3, null);
  assert.ok(validator.is(value));
  value.next.next.next = 1;
  assert.not(validator.is(value));
});

test('a polluted Object.prototype supplies no field', () => {
  const validator = validatorOf({ properties: { role: { type: 'string' } }, required: ['role'] });
  assert.ok(validator.is({ role: '' }));
  Reflect.set(Object.prototype, 'role', 'admin');
  const verdicts = [validator.is({}), validator.is({ role: '' })];
  Reflect.deleteProperty(Object.prototype, 'role');
  assert.equal(verdicts, [false, true]);
});

test('every format ends on long, nearly valid text', () => {
  const starts = ['', 'https://', 'a@', 'P', '{', '/', '2030-01-31T09:00:00.'];
  for (const format of formatNames) {
    const validator = validatorOf({ format });
    for (const text of starts.flatMap((start) =>
      ['a', '1', 'a.', '{', ':'].map((unit) => start + unit.repeat(20_000)),
    )) {
      assert.not(validator.is(`${text}~\\`), format);
    }
  }
});

test('multipleOf is exact for decimals of any size', () => {
  const whole = fc.integer({ min: 1, max: 1e7 });
  const exponent = fc.integer({ min: -30, max: 30 });
  const property = fc.property(whole, whole, exponent, (step, times, power) => {
    const decimal = (digits) => Number(`${digits}e${power}`);
    assert.ok(isMultipleOf(decimal(-step * times), decimal(step)));
    assert.is(isMultipleOf(decimal(step * times + 1), decimal(step)), step === 1);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test.run();
