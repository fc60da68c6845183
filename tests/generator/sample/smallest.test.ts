import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fieldTableOf } from '../../../generator/emit/fields/index.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModel, loadModelFromFiles } from '../../../generator/load/index.js';
import { smallestReply, smallestValue } from '../../../generator/sample/index.js';
import { pruneUndeclared } from '../../../runtime/fields/index.js';
import { object } from '../../support/project.js';
import { adcpTree } from '../../support/tree.js';

const rootOf = (schema) => loadModelFromFiles({ 'root.json': schema }).model.documents[0].root;
const string = (more) => ({ type: 'string', ...more });

// prettier-ignore
const examples = [
  [{ type: 'null' }, null],
  [{ type: 'array', items: string() }, []],
  [{ type: 'integer', exclusiveMinimum: 4, multipleOf: 3 }, 6],
  [{ type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 0.3, multipleOf: 0.1 }, 0.1],
  [string({ format: 'date-time' }), '2027-01-01T00:00:00Z'],
  [string({ format: 'uri', pattern: '^https://' }), 'https://example.com'],
  [string({ pattern: '^sha:[a-f0-9]{4}$' }), 'sha:aaaa'],
  [string({ pattern: '^(\\d)-\\1(x|y)+$', minLength: 6 }), '1-1xxx'],
  [string({ pattern: '^([a-z]+)+\\d$', minLength: 60 }), `${'a'.repeat(59)}1`],
  [object({ currency: string({ pattern: '^[A-Z]{3}$' }), note: string() }, ['currency']), { currency: 'USD' }],
  [{ type: 'array', items: { enum: [1, 2, 3] }, minItems: 2, uniqueItems: true }, [1, 2]],
  [{ allOf: [{ enum: [1, 2, 3] }, { minimum: 2 }], not: { const: 2 } }, 3],
  [{ ...object({ a: { const: 1 }, b: { const: 2 } }, ['a']), dependentRequired: { a: ['b'] } }, { a: 1, b: 2 }],
  [{ anyOf: [object({ next: { $ref: '#' } }), { type: 'null' }] }, { next: null }],
  [{ ...string({ minLength: 2 }), maxLength: 1 }, undefined],
  [object({ next: { $ref: '#' } }), undefined],
  [{ type: 'array', minItems: 1e9 }, undefined],
  [string({ pattern: '^((a{9999}){9999}){9999}$' }), undefined],
];

for (const [schema, expected] of examples) {
  test(`the smallest value of ${JSON.stringify(schema)}`, () => {
    assert.equal(smallestValue(rootOf(schema)), expected);
  });
}

test('a field named __proto__ is an own field', () => {
  assert.is(JSON.stringify(smallestValue(rootOf({ required: ['__proto__'] }))), '{"__proto__":{}}');
});

test('a reply is the success arm, wherever that is listed', () => {
  const arms = [
    object({ errors: { type: 'array' } }),
    object({ status: { const: 'submitted' } }),
    object({ id: { const: 1 } }),
  ];
  const files = { 'run-request.json': object(), 'run-response.json': { oneOf: arms } };
  assert.equal(smallestReply(loadModelFromFiles(files).model.tools[0]), { id: 1 });
});

const { model } = loadModel(adcpTree);

test('every AdCP schema has a valid sample', () => {
  for (const node of model.documents.flatMap(({ named }) => named)) {
    assert.ok(compileValidator(node).is(smallestValue(node)), `${node.file}#${node.pointer}`);
  }
});

test('every AdCP reply is a valid success with declared fields only', () => {
  for (const tool of model.tools) {
    const reply = smallestReply(tool);
    const hasStatus = tool.adcp.envelope.includes('status');
    const sent = hasStatus ? Object.assign({ status: 'completed' }, reply) : reply;
    assert.equal(compileValidator(tool.response.root).validate(sent), [], tool.name);
    const { undeclared } = pruneUndeclared(fieldTableOf(tool.response.root), sent);
    assert.equal(
      undeclared.filter(({ pointer }) => !hasStatus || pointer !== '/status'),
      [],
      tool.name,
    );
    assert.not('errors' in reply || (hasStatus && 'status' in reply), tool.name);
  }
  const replyOf = (name) => smallestReply(model.tools.find((tool) => tool.name === name));
  assert.equal(replyOf('get_products').products, []);
  assert.equal(replyOf('get_media_buy_delivery'), {
    reporting_period: { start: '2027-01-01T00:00:00Z', end: '2027-01-01T00:00:00Z' },
    currency: 'USD',
    media_buy_deliveries: [],
  });
});

test.run();
