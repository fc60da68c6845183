import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as helpers from '../../../runtime/validation/index.js';
import { copyOf, withSupport } from '../../../generator/emit/support.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { emitValidators } from '../../../generator/emit/validators/index.js';
import { loadModel, loadModelFromFiles } from '../../../generator/load/index.js';
import { strictestOptions } from '../../../scripts/type-errors.js';
import { importEmitted } from '../../../scripts/validators/emitted.js';
import { arbitrarySchema, arbitraryValue } from '../../support/arbitrary-schema.js';
import { object, typeErrors } from '../../support/project.js';
import { adcpTree, repoRoot, tempFolder, writeTree } from '../../support/tree.js';
import { rootOf } from './support.js';

/** Writes a tree's validators, beside types that say nothing. */
function writeValidators(files, folder = tempFolder()) {
  const texts = new Map();
  for (const document of loadModelFromFiles(files).model.documents) {
    const types = document.named.map(({ name }) => `export type ${name} = unknown;\n`);
    texts.set(`validators/${document.module}.ts`, emitValidators(document));
    texts.set(`types/${document.module}.ts`, types.join(''));
  }
  return writeTree(folder, Object.fromEntries(withSupport(texts)));
}

const casesFolder = join(repoRoot, 'tests/fixtures/cases');
for (const name of readdirSync(casesFolder)) {
  test(`gives the verdicts of ${name}`, async () => {
    const { files, valid, invalid } = JSON.parse(readFileSync(join(casesFolder, name), 'utf8'));
    const validator = (await importEmitted([rootOf(files)])).get('root.json');
    for (const value of [...valid, ...invalid]) {
      assert.is(validator.is(value), valid.includes(value), JSON.stringify(value));
      assert.is(validator.validate(value).length === 0, valid.includes(value));
    }
  });
}

const awkward = '\'"`${x}\\\n\u2028*/</script>';
const awkwardTree = {
  // These import each other, and their names are those of globals, helpers and each other.
  'root.json': object({ a: { $ref: 'a/object.json' }, b: { $ref: 'b/object.json' } }, []),
  'a/object.json': object({ up: { $ref: '../root.json' }, report: { enum: ['value'] } }, []),
  'b/object.json': {
    title: awkward,
    properties: { [awkward]: { const: awkward }, set: { $ref: '../set.json' } },
    not: { required: [awkward, 'constructor'] },
    patternProperties: { '^/\n[/\\]]\\/$': false, '(a)\\1': false, '[(]x': false },
  },
  'array.json': object({ a: { type: 'array' }, b: { type: ['integer', 'number'], maximum: 1 } }),
  'set.json': { items: { $ref: 'root.json' } },
};

test('names, cycles and text from a schema do no harm', async () => {
  const validator = (await importEmitted([rootOf(awkwardTree)])).get('root.json');
  assert.ok(validator.is({ a: { up: { b: { [awkward]: awkward, set: [{}], ab: 1, ':x': 1 } } } }));
  for (const b of [
    { [awkward]: '' },
    { '/\n]/': 1 },
    { aa: 1 },
    { '(x': 1 },
    { set: [{ a: 1 }] },
  ]) {
    assert.not(validator.is({ b }), JSON.stringify(b));
  }
});

const many = (make) => Array.from({ length: 700 }, (_, index) => make(index));
const wideTree = {
  'root.json': object(
    {
      rules: {
        type: 'object',
        allOf: many((index) =>
          JSON.parse(
            `{ "if": { "required": ["a${index}"] }, "then": { "required": ["b${index}"] } }`,
          ),
        ),
      },
      range: { oneOf: many((index) => ({ minimum: index, maximum: index + 1 })) },
      code: { oneOf: many((index) => ({ type: index === 0 ? 'null' : 'integer', const: index })) },
    },
    [],
  ),
};

test('hundreds of members and arms are all checked', async () => {
  const validator = (await importEmitted([rootOf(wideTree)])).get('root.json');
  assert.ok(validator.is({ rules: { a699: 1, b699: 1 }, range: 650.5, code: 699 }));
  const issues = validator.validate({ rules: { a100: 1, a699: 1 }, range: 650, code: 0 });
  assert.equal(
    issues.map(({ pointer }) => pointer),
    ['/rules/b100', '/rules/b699', '/range', '/code'],
  );
});

const random = fc.sample(arbitrarySchema, {
  seed: Number(process.env.SEED ?? 3),
  numRuns: Number(process.env.RUNS ?? 40),
});
const randomTree = Object.fromEntries(random.map((schema, index) => [`r${index}.json`, schema]));

test('the output passes strict tsc', () => {
  assert.is(
    typeErrors(
      writeValidators({ ...awkwardTree, ...randomTree, 'wide.json': wideTree['root.json'] }),
    ),
    '',
  );
});

test('emitted and in-process validators give the same issues', async () => {
  const { documents } = loadModelFromFiles(randomTree).model;
  const emitted = await importEmitted(documents);
  const values = fc.sample(arbitraryValue, { seed: 3, numRuns: 100 });
  for (const { path, root } of documents) {
    const inProcess = compileValidator(root);
    for (const value of values)
      assert.equal(emitted.get(path).validate(value), inProcess.validate(value));
  }
});

function bundle(folder, contents) {
  const options = { bundle: true, write: false, platform: 'browser', globalName: 'bundled' };
  return buildSync({ ...options, stdin: { contents, resolveDir: folder } }).outputFiles[0].text;
}

const shop = writeValidators({
  'order.json': object({ lines: { items: { $ref: 'shared.json#/$defs/line' } } }),
  'shared.json': {
    enum: ['unreached'],
    $defs: { line: object({ due: { format: 'date' } }), host: { format: 'hostname' } },
  },
});

test('the copy of each helper, and of all, compiles with no Node types and no spare code', () => {
  const names = Object.keys(helpers);
  const copies = names.map((name) => [`${name}.ts`, copyOf('validation', [name, 'confirm'])]);
  const files = { ...Object.fromEntries(copies), 'all.ts': copyOf('validation', names) };
  const options = { ...strictestOptions, types: [], lib: ['es2022'] };
  assert.is(typeErrors(writeTree(tempFolder(), files), repoRoot, options), '');
  assert.not.match(files['all.ts'], /^import /m);
  assert.not.match(files['date.ts'], /isUri|uniqueItems/);
});

test('a bundle holds only what it reaches', () => {
  const code = bundle(shop, `export { isOrder } from './validators/order.js';`);
  assert.match(code, 'function isDate(');
  assert.not.match(code, /unreached|xn--|isDateTime|~standard|validateOrder/);
});

test('a Standard Schema runs with no Node globals and no eval', () => {
  const code = bundle(shop, `export { OrderSchema } from './validators/order.js';`);
  const contextCodeGeneration = { strings: false };
  const standard = runInNewContext(
    `${code}; bundled.OrderSchema['~standard']`,
    {},
    { contextCodeGeneration },
  );
  const valid = { lines: [{ due: '2030-01-31' }] };
  assert.is(standard.version, 1);
  assert.is(standard.validate(valid).value, valid);
  assert.equal(JSON.parse(JSON.stringify(standard.validate({ lines: [{}] }))), {
    issues: [{ message: '`due` is required', path: ['lines', 0, 'due'] }],
  });
});

test('all of AdCP is at most 3 MB, whatever the order of emission', () => {
  const emit = (documents) => documents.map((document) => emitValidators(document));
  const texts = emit(loadModel(adcpTree).model.documents);
  assert.ok(Buffer.byteLength(texts.join('')) < 3e6);
  assert.ok(
    texts.join('') === emit(loadModel(adcpTree).model.documents.toReversed()).reverse().join(''),
  );
});

test.run();
