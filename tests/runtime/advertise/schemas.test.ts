import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeTool } from '../../../generator/emit/tool-description.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { invalidRequest } from '../../../runtime/dispatch/issues.js';
import { WireSchema } from '../../../runtime/wire-schema.js';
import { object } from '../../support/project.js';
import { advertised, clientsOf, padding, toolOf } from './support.js';

const text = { type: 'string' };
const sizes = [{}, { note: { ...text, ...padding } }];

test('a small schema stays whole, and an argument that is a reference gains its type', () => {
  const address = object({ street: { ...text, description: 'One. Two.', minLength: 1 } });
  const request = { ...object({ to: { $ref: '#/$defs/address' } }), $defs: { address } };
  const tool = toolOf(request, { type: 'array', prefixItems: [text] });
  const { properties, $defs } = advertised(tool, 'input');
  assert.is(properties.to.type, 'object');
  assert.equal(Object.values($defs), [address]);
  assert.equal(advertised(tool, 'output'), tool.outputSchema.value);
});

test("a root's rules become sentences, and the fields of its parts become arguments", () => {
  for (const more of sizes) {
    const input = advertised(
      toolOf({
        ...object({ mode: { enum: ['post', 'locker'] }, ...more }, ['mode']),
        allOf: [object({ id: text })],
        oneOf: [{ required: ['street'] }, { properties: { box: text }, required: ['box'] }],
        if: { properties: { mode: { const: 'post' } }, required: ['mode'] },
        // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
        then: { required: ['street'] },
        not: { required: ['legacy'] },
        dependentRequired: { box: ['pin'] },
      }),
      'input',
    );
    for (const key of ['mode', 'id', 'box', 'pin']) assert.ok(input.properties[key].type, key);
    assert.equal(input.required, ['mode', 'id']);
    for (const rule of [
      'Exactly one of these must hold: `street` is given; `box` is given.',
      'If `mode` is "post", make sure that `street` is given.',
      'It is an error if `legacy` is given.',
      '`box` needs `pin`.',
    ]) {
      assert.ok(input.description.includes(rule), input.description);
    }
  }
});

test('formats and fractional steps never make a client refuse a valid value', () => {
  const time = { ...text, format: 'date-time' };
  for (const more of sizes) {
    for (const [field, value, options] of [
      [{ oneOf: [{ const: 'asap' }, time] }, 'asap'],
      [{ ...text, not: time }, 'soon'],
      [{ type: 'number', multipleOf: 0.01 }, 19.99],
      [time, 'soon', { formats: 'annotate' }],
    ]) {
      const schema = object({ field, ...more }, ['field']);
      const tool = toolOf(schema, schema, options);
      assert.ok(compileValidator(tool.model.request.root).is({ field: value }));
      for (const side of ['input', 'output']) {
        const takes = clientsOf(advertised(tool, side));
        assert.ok(takes({ field: value }), JSON.stringify(field));
        assert.not(takes({ field: [] }));
      }
    }
  }
});

test('a large input keeps every argument, and required fields before optional ones', () => {
  const many = (make) => Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}`, make]));
  const part = object({ ...many(text), need: object({ deep: text }) }, ['need']);
  const input = advertised(toolOf(object(many(part), [])), 'input');
  const shown = Object.values(input.properties);
  assert.is(shown.length, 40);
  assert.ok(shown.every(({ properties }) => properties.need.properties.deep));
  assert.ok(shown.some(({ properties }) => !properties.f0));
  assert.ok(JSON.stringify(input).length <= 16_000);
});

test('a schema across releases takes the requests of each, and keeps the types', () => {
  const item = (more) => ({ type: 'array', items: { $ref: '#/$defs/item' }, ...more });
  const [newest, older] = [
    {
      ...object({ items: item({ minItems: 1 }), mode: { enum: ['b'] }, key: text }),
      $defs: { item: object({ id: text }) },
    },
    { ...object({ items: item(), mode: { enum: ['a'] } }), $defs: { item: object({ sku: text }) } },
  ].map((request) => toolOf(request).inputSchema);
  const inputSchema = WireSchema.acrossReleases(newest, [older]);
  const input = advertised({ name: 'do', inputSchema }, 'input');
  for (const takes of [input, inputSchema.value].map(clientsOf)) {
    assert.ok(takes({ items: [{ id: '1' }], mode: 'b', key: 'k' }));
    assert.ok(takes({ items: [{ sku: '1' }], mode: 'a' }));
    assert.ok(takes({ items: [], mode: 'a' }));
    assert.not(takes({ items: [], mode: 'c' }));
  }
  assert.equal(input.properties.key, text);
});

test('a refusal gives the shape of the field, in the variant that was meant', () => {
  const variant = (kind, size) => object({ kind: { const: kind }, size });
  const box = object({ width: { type: 'integer', minimum: 1 } });
  const items = { oneOf: [variant('video', text), variant('image', box)] };
  const tool = toolOf(object({ assets: { type: 'array', items } }));
  const request = { assets: [{ kind: 'image', size: '300x250' }] };
  const issues = compileValidator(tool.model.request.root).validate(request);
  const { details } = invalidRequest(issues, { schema: tool.inputSchema, request }).options;
  assert.equal(details, { expected: { 'assets[0].size': box } });
});

test('a refusal of an undeclared field gives the fields that are allowed there', () => {
  const size = { ...object({ width: text }, []), additionalProperties: false };
  const tool = toolOf(object({ size }));
  const request = { size: { w: '1' } };
  const issues = compileValidator(tool.model.request.root).validate(request);
  const { details } = invalidRequest(issues, { schema: tool.inputSchema, request }).options;
  assert.equal(details.expected.size.properties, size.properties);
});

test('a description says what the tool does', () => {
  const describe = (description, options) => {
    const request = { ...object({ page: text, isbn: text }, ['isbn']), description };
    return describeTool({
      ...toolOf(request, object({ title: text }), options).model,
      name: 'get_book',
    });
  };
  const derived = 'Get book. Takes isbn and page. Returns title.';
  assert.is(describe('Finds a book.'), 'Finds a book.');
  assert.is(
    describe('Request parameters for finding a book'),
    'Get book. Use it for finding a book.',
  );
  assert.is(describe('Request to find a book.'), 'Find a book.');
  assert.is(describe('Request payload for get_book. Finds one.'), 'Get book. Finds one.');
  assert.is(describe('Request payload for get_book'), derived);
  assert.is(describe('Finds a book.', { descriptions: false }), derived);
});

test.run();
