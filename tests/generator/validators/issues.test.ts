import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { maxIssues } from '../../../runtime/validation/index.js';
import { nearest, nearestField } from '../../../runtime/validation/nearest.js';
import { object } from '../../support/project.js';
import { explain, validatorOf } from './support.js';

const string = { type: 'string' };
const circle = object({ kind: { const: 'circle' }, radius: { type: 'number' } });
const label = object({ kind: { const: 'label' }, text: string });
const report = object({ media_buy_deliveries: { type: 'array' } });

const cases = {
  'every fault, each at its place': [
    object({ 'a/b': string, list: { items: { minimum: 1 } }, id: string }),
    { 'a/b': 1, list: [0, 1, -1] },
    [
      '/a~1b type: must be a string, not a number',
      '/list/0 minimum: must be at least 1',
      '/list/2 minimum: must be at least 1',
      '/id required: `id` is required',
    ],
  ],
  'the undeclared field that was meant as a required one': [
    report,
    { deliveries: [] },
    [
      '/media_buy_deliveries required: `deliveries` is not in the spec; `media_buy_deliveries` is required',
    ],
  ],
  'no blame on a field that another schema declares': [
    { properties: { deliveries: true }, oneOf: [report, string] },
    { deliveries: [] },
    ['/media_buy_deliveries required: `media_buy_deliveries` is required'],
  ],
  'the nearest name in a closed object': [
    { properties: { name: string }, additionalProperties: false },
    { nmae: '' },
    ['/nmae additionalProperties: `nmae` is not allowed here; did you mean `name`?'],
  ],
  'the arm that the tag picks': [
    { oneOf: [circle, label] },
    { kind: 'label', radius: 1 },
    ['/text required: `text` is required'],
  ],
  'an unknown tag': [
    { oneOf: [circle, label] },
    { kind: 'circel' },
    ['/kind enum: must be "circle" or "label"; did you mean "circle"?'],
  ],
  'an absent tag': [
    { oneOf: [circle, label] },
    {},
    ['/kind required: `kind` is required and must be "circle" or "label"'],
  ],
  'the tagged arm among others': [
    { anyOf: [object({ radius: string, unit: string }, ['unit']), label, string] },
    { kind: 'label', radius: '' },
    ['/text required: `text` is required'],
  ],
  'the arm whose fields fit best': [
    { oneOf: [object({ id: string }), object({ brand: string, operator: string })] },
    { brand: 1, operator: '' },
    ['/brand type: must be a string, not a number'],
  ],
  'the arm of the right type': [
    { anyOf: [string, { type: 'array', items: string }] },
    [1],
    ['/0 type: must be a string, not a number'],
  ],
  'all types, when none fits': [
    { anyOf: [string, { type: 'null' }] },
    1,
    ['type: must be a string or null, not a number'],
  ],
  'alternatives that tie': [
    { anyOf: [{ required: ['url'] }, { required: ['email'] }] },
    {},
    ['anyOf: `url` is required, or `email` is required'],
  ],
  'too many arms': [
    { oneOf: [{ minimum: 1 }, string, { maximum: 3 }] },
    2,
    ['oneOf: must match exactly one option, but matches options 1 and 3'],
  ],
  'fields that exclude each other': [
    { type: 'object', not: { required: ['a', 'b'] } },
    { a: 1, b: 1 },
    ['/a not: `a` is not allowed together with `b`'],
  ],
  'a dependency': [
    { dependentRequired: { width: ['height'] } },
    { width: 1 },
    ['/height dependentRequired: `height` is required when `width` is present'],
  ],
  'a repeated item': [
    { uniqueItems: true },
    [{ a: 1, b: 2 }, 1, { b: 2, a: 1 }],
    ['/2 uniqueItems: repeats item 0; items must differ'],
  ],
  'what an array must contain': [
    { contains: { const: 'x' } },
    [],
    ['contains: must have at least 1 item equal to "x"'],
  ],
  'a bad name': [
    { propertyNames: { maxLength: 1 } },
    { ab: 1 },
    ['/ab propertyNames: the name `ab` must be at most 1 character long'],
  ],
  'a counted pattern as it was written': [
    { pattern: '^[a-z]{2,3}$' },
    'abcd',
    ['pattern: must be text that matches /^[a-z]{2,3}$/'],
  ],
  'one issue for two schemas that agree': [
    { allOf: [{ items: string }, { items: string }] },
    [1],
    ['/0 type: must be a string, not a number'],
  ],
  'what is not JSON, also where the schema is silent': [
    object({ price: { type: 'number' }, at: string }),
    { price: NaN, at: new Date(0), ext: { id: 1n, list: [undefined, -Infinity, new Map()] } },
    [
      '/price json: NaN is not JSON; use a finite number',
      '/at json: a Date is not JSON; use its toISOString()',
      '/ext/id json: a BigInt is not JSON; use a number or a string',
      '/ext/list/0 json: undefined is not JSON',
      '/ext/list/1 json: -Infinity is not JSON; use a finite number',
      '/ext/list/2 json: an instance of Map is not JSON',
    ],
  ],
};

for (const [name, [schema, value, expected]] of Object.entries(cases)) {
  test(`reports ${name}`, () => assert.equal(explain(schema, value), expected));
}

test('no message holds a value, a long key or a line break', () => {
  const secret = 'hunter2'.repeat(1000);
  const checks = [
    { type: 'number' },
    { const: 'a' },
    { enum: ['a', 'b'] },
    { pattern: '^a' },
    { format: 'uri' },
    { maxLength: 1 },
    { not: string },
  ];
  const schema = { properties: { list: { prefixItems: checks } }, additionalProperties: false };
  const value = { list: checks.map(() => secret), [`\n${'k'.repeat(9999)}`]: secret };
  const issues = validatorOf(schema).validate(value);
  assert.is(issues.length, checks.length + 1);
  for (const { message } of issues) assert.not.match(message, /hunter2|\n|.{200}/);
});

test('the number of issues is capped', () => {
  assert.is(explain({ items: string }, Array(5000).fill(1)).length, maxIssues);
});

test('suggestions are close or absent', () => {
  assert.is(nearest('requried', ['require_all', 'required']), 'required');
  assert.is(nearest('mediaBuyId', ['media_buy_id']), 'media_buy_id');
  assert.is(nearest('enumDescriptions', ['enum', 'description']), undefined);
  assert.is(nearestField('budget', ['budgeting_mode', 'total_budget']), 'total_budget');
});

test.run();
