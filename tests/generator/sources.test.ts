import { join } from 'node:path';
import { dump } from 'js-yaml';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileValidator } from '../../generator/emit/validators/in-process.js';
import { parseYaml } from '../../generator/load/files/yaml-file.js';
import { loadModel, loadModelFromFiles } from '../../generator/load/index.js';
import { formatProblem } from '../../generator/problems.js';
import { arbitrarySchema } from '../support/arbitrary-schema.js';
import { object, project } from '../support/project.js';
import { tempFolder, writeTree } from '../support/tree.js';

const onDisk = (files, source = '.') => loadModel(join(writeTree(tempFolder(), files), source));
const paths = ({ model }) => model.documents.map(({ path }) => path);
const toolNames = ({ model }) => model.tools.map(({ name }) => name);
const warningsOf = ({ warnings }) => warnings.map(formatProblem).join('\n');
const named = ({ model }, name) =>
  model.documents.flatMap((each) => each.named).find((node) => node.name === name);
const verdicts = (node, values) => values.map(compileValidator(node).is);

test('one file brings along only the files that it refers to', () => {
  const files = {
    'api/v1/order.json': object({
      line: { $ref: 'line.yaml' },
      price: { $ref: '../common/price.json' },
      tag: { $ref: 'https://example.com/elsewhere/tag.json' },
    }),
    'api/v1/line.yaml': 'type: string',
    'api/v1/tag.json': { $id: 'https://example.com/elsewhere/tag.json', type: 'string' },
    'api/v1/broken.json': '{',
    'api/common/price.json': { $ref: 'amount.json' },
    'api/common/amount.json': { type: 'number' },
  };
  assert.equal(paths(onDisk(files, 'api/v1/order.json')), [
    'line.yaml',
    'order.json',
    'parent/common/amount.json',
    'parent/common/price.json',
    'tag.json',
  ]);
});

test('one file reaches no hidden file, and nothing two folders up', () => {
  for (const $ref of ['../../far.json', '.hidden.json', '../.git/a.json', '..%2f..%2ffar.json']) {
    const files = {
      'far.json': {},
      'a/b/.hidden.json': {},
      'a/.git/a.json': {},
      'a/b/c.json': { $ref },
    };
    assert.throws(() => onDisk(files, 'a/b/c.json'), /Cannot resolve/);
  }
});

test('a change to a file that one file refers to is noticed', async () => {
  const user = project(
    { 'a.json': { $ref: 'b.json' }, 'b.json': { const: 1 } },
    { schemas: 'spec/a.json' },
  );
  await user.generate();
  user.write({ 'spec/b.json': { const: 2 } });
  await user.generate();
  assert.match(user.read('generated/types/b.ts'), 'B = 2');
});

test('any schema reads the same from YAML as from JSON', () => {
  fc.assert(
    fc.property(arbitrarySchema, (schema) => {
      assert.is(JSON.stringify(parseYaml(dump(schema), 'a.yaml')), JSON.stringify(schema));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('YAML has anchors and merges, and its dates and yes stay text', () => {
  const text = `\uFEFFproperties:\r
  a: &day\r
    enum: [2030-01-31, yes]\r
  b:\r
    <<: *day\r
    maxLength: 3\r
`;
  const root = named(onDisk({ 'a.yml': text, 'compose.yaml': '{{ not: yaml' }), 'A');
  const values = [{ a: '2030-01-31', b: 'yes' }, { b: '2030-01-31' }, { a: true }];
  assert.equal(verdicts(root, values), [true, false, false]);
});

const laughs = Array.from(
  { length: 9 },
  (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]`,
);
for (const [name, text, message] of [
  [
    'a wrong keyword',
    'properties:\n  a:\n    anyOf:\n      - {}\n      - type: txt',
    /:5:9: error: "type"/,
  ],
  ['a repeated key', 'type: object\ntype: string', /:2:1: error: .*duplicated/],
  ['infinity', 'type: number\nmaximum: .inf', /:2:1: error: JSON has no number Infinity/],
  ['an alias of itself', 'properties: &a\n  b: *a', /error: .*alias/],
  ['aliases that multiply', `type: object\nl0: &l0 1\n${laughs.join('\n')}`, /Aliases expand/],
] as const) {
  test(`YAML with ${name} is an error that names the place`, () => {
    assert.throws(() => onDisk({ 'a.yaml': text }), message);
  });
}

test("OpenAPI 3.0's components are named and checked", () => {
  const owner = { $ref: '#/components/schemas/Owner' };
  const schemas = {
    Owner: object({ id: { type: 'integer', format: 'int64', minimum: 0, exclusiveMinimum: true } }),
    Pet: object({ owner: { nullable: true, allOf: [owner] } }),
  };
  const api = { openapi: '3.0.3', paths: { '/pets': {} }, components: { schemas } };
  const loaded = onDisk({ 'api.yaml': dump(api) });
  assert.equal(
    loaded.model.documents[0].named.map(({ name }) => name),
    ['Owner', 'Pet'],
  );
  const pets = [{ owner: null }, { owner: { id: 1 } }, { owner: { id: 0 } }, { owner: 1 }];
  assert.equal(verdicts(named(loaded, 'Pet'), pets), [true, true, false, false]);
  assert.is(warningsOf(loaded), '');
});

test('a saved tools/list gives tools, in each of its forms', () => {
  const inputSchema = {
    ...object({ city: { $ref: '#/$defs/city' } }),
    $defs: { city: { type: 'string' } },
  };
  const tools = [
    { name: 'weather.get', description: 'Now.', inputSchema, annotations: { readOnlyHint: true } },
    { name: 'ping', inputSchema: { type: 'object' }, outputSchema: object({ up: true }) },
  ];
  for (const saved of [tools, { tools }, { jsonrpc: '2.0', id: 1, result: { tools } }]) {
    const [ping, weather] = onDisk({ 'tools.json': saved }, 'tools.json').model.tools;
    assert.equal(
      [weather.name, weather.description, weather.hints],
      ['weather.get', 'Now.', { readOnly: true }],
    );
    assert.equal(verdicts(weather.request.root, [{ city: 'Oslo' }, { city: 1 }]), [true, false]);
    assert.equal(verdicts(ping.response.root, [{ up: 1 }, {}]), [true, false]);
  }
  assert.match(warningsOf(onDisk({ 'a.json': { tools, nextCursor: '2' } })), 'tools are missing');
  const flawed = [{ name: 'a', inputSchema: { type: 'objct' } }];
  assert.throws(() => onDisk({ 'a.json': flawed }), /a\.json:5:7: .*at #\/0\/inputSchema\/type/);
});

test('pairs of files are found in the usual spellings', () => {
  const stems =
    'BootRequest BootResponse Reset ResetResponse do_it_request do_it_response TextResponse';
  const files = Object.fromEntries(stems.split(' ').map((stem) => [`${stem}.json`, object()]));
  const loaded = loadModelFromFiles({ ...files, 'Text.json': { type: 'string' } });
  assert.equal(toolNames(loaded), ['boot', 'do_it', 'reset']);
});

test('a manifest names definitions', () => {
  const $defs = { In: { ...object({ a: true }), description: 'Asks.' }, Out: { type: 'null' } };
  const load = (response_schema) => {
    const tools = { ask: { request_schema: 'all.json#/$defs/In', response_schema } };
    return loadModelFromFiles({ 'all.json': { $defs }, 'manifest.json': { tools } });
  };
  const [{ request, response, description }] = load('all.json#/$defs/Out').model.tools;
  assert.equal([request.name, description], ['AskRequest', 'Asks.']);
  assert.equal(verdicts(request.root, [{ a: 1 }, {}]), [true, false]);
  assert.equal(verdicts(response.root, [null, {}]), [true, false]);
  assert.throws(() => load('all.json#/$defs/Gone'), /^manifest\.json:3:5: error: .*no schema at/);
});

test('a source that yields nothing is an error that says why', () => {
  for (const [files, cause] of [
    [{ 'a.txt': '' }, /no \.json, \.yaml or \.yml file/],
    [{ 'package.json': { name: 'a' } }, /package\.json is not a JSON Schema/],
    [{ 'a.yaml': 'openapi: 3.1.0\npaths: {}' }, /a\.yaml is OpenAPI with no schemas/],
    [{ 'a.json': { openapi: '3.1.0', components: { schemas: { A: { type: 1 } } } } }, /has a flaw/],
  ] as const) {
    assert.throws(() => onDisk(files), cause);
  }
});

test('a flaw is a warning only in a definition that no root uses', () => {
  const $defs = {
    bad: { items: { pattern: '(' } },
    loop: { $ref: '#/$defs/loop' },
    user: { items: { $ref: '#/$defs/bad' } },
    good: { type: 'null' },
  };
  const loaded = loadModelFromFiles({ 'a.json': { $defs } });
  assert.equal(
    loaded.model.documents[0].named.map(({ name }) => name),
    ['A', 'AGood'],
  );
  assert.is(warningsOf(loaded).match(/warning: .* left out/g).length, 2);
  for (const name of ['bad', 'loop', 'user']) {
    const files = { 'a.json': { $defs }, 'b.json': { $ref: `a.json#/$defs/${name}` } };
    assert.throws(() => loadModelFromFiles(files), /a\.json:\d+:\d+: error/);
  }
});

test("draft 4's id sets the base of references, with no warning", () => {
  const $schema = 'http://json-schema.org/draft-04/schema#';
  const loaded = loadModelFromFiles({
    'a.json': { $schema, id: 'https://example.com/first', items: { $ref: 'second' } },
    'b.json': { $schema, id: 'https://example.com/second', type: 'null' },
  });
  assert.equal(verdicts(named(loaded, 'A'), [[null], [1]]), [true, false]);
  assert.is(warningsOf(loaded), '');
});

test('what has no plain meaning stays an error', () => {
  for (const schema of [
    { exclusiveMinimum: true },
    { nullable: 'yes' },
    { pattern: 'a(?i)b(' },
    { pattern: '(?i)(a)\\1' },
    { $schema: 'https://json-schema.org/draft/2020-12/schema', items: [{}] },
    { properties: { a: { $ref: '#/$defs/a' } }, $defs: { a: { required: true } } },
    { oneOf: [{ $ref: '#' }, { type: 'null' }] },
  ]) {
    const load = () => loadModelFromFiles({ 'a.json': { type: 'object', ...schema } });
    assert.throws(load, /a\.json:\d+:\d+: error/, JSON.stringify(schema));
  }
});

test('(?i) matches what the flag i does', () => {
  const parts = [
    'a',
    'É',
    '[b-d]',
    '[^A-C]',
    '[Y-b-]',
    '[-x]',
    '\\w',
    '\\x41',
    '(?<n>c|D)',
    'x+',
    '\\.',
  ];
  const source = fc.uniqueArray(fc.constantFrom(...parts), { minLength: 1, maxLength: 2 });
  const text = fc.string({
    unit: fc.constantFrom(...'aAbBcCdDxXyzéÉ-._'.split('')),
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(source, fc.array(text, { minLength: 30 }), (chosen, texts) => {
      const loaded = loadModelFromFiles({ 'a.json': { pattern: `(?i)\\A${chosen.join('')}` } });
      const expected = texts.map((each) => new RegExp(`^${chosen.join('')}`, 'iu').test(each));
      assert.equal(verdicts(named(loaded, 'A'), texts), expected);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.run();
