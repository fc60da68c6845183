import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadModel, loadModelFromFiles } from '../../generator/load/index.js';
import { formatProblem, InputError } from '../../generator/problems.js';
import { adcpTree, tempFolder, writeTree } from '../support/tree.js';

const draft07 = 'http://json-schema.org/draft-07/schema#';
const object = (properties = {}) => ({ type: 'object', properties });

function errorsOf(load) {
  try {
    load();
  } catch (error) {
    assert.instance(error, InputError, error.stack);
    return error.message;
  }
  return assert.unreachable('expected an error');
}

const errorsIn = (files, options?) => errorsOf(() => loadModelFromFiles(files, options));
const errorsOnDisk = (files) => errorsOf(() => loadModel(writeTree(tempFolder(), files)));
const rootOf = ({ model }, path) => model.documents.find((each) => each.path === path).root;

test('reports every problem of a tree in one run, each with its place', () => {
  const lines = errorsOnDisk({
    'a.json': '{\n  "type": "strng",\n  "minLength": -1\n}',
    'b.json': '{\n  "properties": {\n    "x": { "$ref": "prodcut.json" }\n  }\n}',
    'c.json': '{ "pattern": "(" }',
    'd.json': '{ "type": "string", }',
    'product.json': '{ "$ref": "#/$defs/gone" }',
  }).split('\n');
  const expected = [
    /a\.json:2:3: error: "type" must be .* Did you mean "string"\? \(at #\/type\)/,
    /a\.json:3:3: error: "minLength" must be a whole number/,
    /b\.json:3:12: error: Cannot resolve .*"product\.json"\? \(at #\/properties\/x\/\$ref\)/,
    /c\.json:1:3: error: "\(" is not an ECMA-262 regular expression/,
    /d\.json:1:19: error: JSON does not allow a trailing comma/,
    /product\.json:1:3: error: .* has no schema at "#\/\$defs\/gone"/,
  ];
  assert.is(lines.length, expected.length);
  for (const pattern of expected)
    assert.ok(
      lines.some((line) => pattern.test(line)),
      `${pattern}`,
    );
});

for (const [name, content, message] of [
  ['an empty file', '', /a\.json:1:1: error: This file is empty/],
  ['a comment', '{\n// note\n}', /a\.json:2:1: error: JSON does not allow comments/],
  ['a duplicate key', '{"type":"null",\n"type":"null"}', /a\.json:2:1: .*Duplicate key "type"/],
  ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le'), /a\.json:1:1: .*Save it as UTF-8/],
  ['UTF-16 without a mark', Buffer.from('{}', 'utf16le'), /a\.json:1:1: .*Save it as UTF-8/],
  ['deep nesting', `${'{"not":'.repeat(9999)}{}${'}'.repeat(9999)}`, /more than 256 levels/],
  ['draft-03', '{"$schema":"http://json-schema.org/draft-03/schema#"}', /is not supported/],
  ['a keyword of another dialect', '{"type":"number","divisibleBy":2}', /Use "multipleOf"/],
] as const) {
  test(`names the place and cause of ${String(name)}`, () => {
    assert.match(errorsOnDisk({ 'a.json': content }), message);
  });
}

test('reads a tree as people save it like a clean one', () => {
  const text = JSON.stringify(object({ 'a":': { const: 'x\\' } }), null, 2);
  const clean = loadModel(writeTree(tempFolder(), { 'é x/a.json': text }));
  const linked = writeTree(tempFolder(), { 'a.json': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
  const messy = writeTree(tempFolder(), {
    '.DS_Store': '\0',
    '._a.json': '\0',
    'README.md': '#',
    'package.json': { name: 'schemas', type: 'module' },
  });
  symlinkSync(linked, join(messy, 'é x'.normalize('NFD')));
  symlinkSync(messy, join(linked, 'loop'));
  const summary = ({ model }) => model.documents.map(({ module, digest }) => [module, digest]);
  assert.equal(summary(loadModel(messy)), summary(clean));
});

test('skips an example that has a list of items', () => {
  const files = { 'order.json': object(), 'example.json': { items: [{ sku: 'a' }], total: 1 } };
  assert.equal(
    loadModelFromFiles(files).model.documents.map(({ path }) => path),
    ['order.json'],
  );
});

test('warns of a misspelt keyword, and lets annotations pass', () => {
  const schema = {
    ...object(),
    requried: ['a'],
    'x-tpye': 'string',
    notes: ['n'],
    errorMessage: '',
  };
  const { warnings } = loadModelFromFiles({ 'a.json': schema });
  assert.equal(warnings.map(formatProblem), [
    'a.json:4:3: warning: "requried" is not a keyword. Did you mean "required"? (at #/requried)',
  ]);
});

test('a reference cannot leave the tree or its remotes', () => {
  const outer = writeTree(tempFolder(), { 'secret.json': {}, 'remote/known.json': { const: 1 } });
  const options = { remotes: { 'https://example.com/s/': join(outer, 'remote') } };
  const load = ($ref) => loadModel(writeTree(join(outer, 'tree'), { 'a.json': { $ref } }), options);
  assert.is(rootOf(load('https://example.com/s/known.json'), 'a.json').ref.const.value, 1);
  for (const $ref of [
    '../secret.json',
    join(outer, 'secret.json'),
    `file://${outer}/secret.json`,
    'https://example.com/s/../secret.json',
    'https://example.com/s/..%2fsecret.json',
  ]) {
    assert.match(
      errorsOf(() => load($ref)),
      'Cannot resolve',
    );
  }
});

test('refuses a reference loop, and a composition that would explode', () => {
  const loop = { 'a.json': { allOf: [{ $ref: 'b.json' }] }, 'b.json': { $ref: 'a.json' } };
  assert.match(errorsIn(loop), 'a.json# -> a.json#/allOf/0 -> b.json# -> a.json#');

  const chain = (length, link) => {
    const $defs = Array.from({ length }, (_, at) => [at, link({ $ref: `#/$defs/${at + 1}` })]);
    return {
      'a.json': { $ref: '#/$defs/0', $defs: { ...Object.fromEntries($defs), [length]: {} } },
    };
  };
  const doubling = errorsIn(chain(30, (next) => ({ allOf: [next, next] })));
  assert.match(doubling, 'applies over 20000 schemas');
  assert.match(errorsIn(chain(5000, (next) => next)), 'nest over 100 deep');
});

test('applies the keywords beside a draft-07 reference unless told not to', () => {
  const files = { 'a.json': { $schema: draft07, $ref: 'b.json', required: ['x'] }, 'b.json': {} };
  assert.equal(rootOf(loadModelFromFiles(files), 'a.json').required, ['x']);
  assert.not(rootOf(loadModelFromFiles(files, { refSiblings: 'ignore' }), 'a.json').required);
});

test('keeps a schema that is shipped twice once', () => {
  const $id = 'https://example.com/v1/core/a.json';
  const { model } = loadModelFromFiles({
    'a.json': { type: 'string', $id },
    'b.json': { anyOf: [{ $ref: 'a.json' }, { $ref: $id }, { $ref: '/v1/core/a.json' }] },
    'core/a.json': { $id, type: 'string' },
  });
  assert.equal(
    model.documents.map(({ path }) => path),
    ['b.json', 'core/a.json'],
  );
  assert.equal(new Set(model.documents[0].root.anyOf.map(({ ref }) => ref)).size, 1);
});

test('takes tools from the manifest, else the index, else pairs of files', () => {
  const pairs = { 'x/do-it-request.json': object(), 'x/do-it-response.json': {} };
  const [request, response] = Object.keys(pairs);
  const task = { request: { $ref: `/schemas/${request}` }, response: { $ref: response } };
  const index = { 'index.json': { schemas: { x: { tasks: { 'from-index': task } } } } };
  const entry = { request_schema: request, response_schema: response };
  const manifest = { 'manifest.json': { tools: { from_manifest: entry } } };
  const names = (files) => loadModelFromFiles(files).model.tools.map(({ name }) => name);
  assert.equal(names(pairs), ['do_it']);
  assert.equal(names({ ...pairs, ...index }), ['from_index']);
  assert.equal(names({ ...pairs, ...index, ...manifest }), ['from_manifest']);
  assert.equal(names({ 'a.json': {} }), []);
});

test("refuses a tool's input that is not an object, naming the file", () => {
  for (const input of [{ type: 'array' }, { oneOf: [object(), { type: 'string' }] }, true]) {
    const errors = errorsIn({ 'go-request.json': input, 'go-response.json': {} });
    assert.match(
      errors,
      /^go-request\.json:\d+:\d+: error: The input of the tool go must be an obj/,
    );
  }
});

test('models AdCP, with only what the wanted tools reach', () => {
  const { model, warnings } = loadModel(adcpTree, { tools: ['create_media_buy'] });
  assert.equal(warnings, []);
  assert.equal(
    model.tools.map(({ name, hasHandler }) => [name, hasHandler]),
    [
      ['create_media_buy', true],
      ['get_adcp_capabilities', false],
      ['get_task_status', false],
      ['list_tasks', false],
    ],
  );
  assert.ok(model.tools[0].adcp.requiresIdempotencyKey);
  assert.is(model.adcp.errorCodes.get('INVALID_REQUEST'), 'correctable');
  assert.not(model.documents.some(({ path }) => path === 'adagents.json'));
});

test.run();
