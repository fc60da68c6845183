import { join } from 'node:path';
import { Ajv } from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../generator/config.js';
import { configSchema, rules } from '../../generator/settings.js';
import { loadNamedSchema } from '../../generator/validate/schema.js';
import { object, project, shop } from '../support/project.js';

const load = (user, path) => import(join(user.root, 'generated', path));
const book = {
  ...object({ isbn: { $ref: '#/$defs/isbn' } }),
  $defs: { isbn: { type: 'string' }, book: { type: 'null' }, shelf: { type: 'integer' } },
};

test('each definition has its validators, under plain or chosen names', async () => {
  const rename = { 'book.json#/$defs/isbn': 'ISBN', 'bok.json': 'Volume' };
  const user = project({ 'book.json': book }, { typeNames: 'plain', rename });
  assert.match((await user.generate()).warnings, /"rename" names "bok\.json".*"book\.json"/);
  const module = await load(user, 'validators/book.ts');
  assert.equal(
    [module.isISBN('1'), module.isISBN(1), module.isBookBook(null)],
    [true, false, true],
  );
  assert.is(module.validateShelf('a')[0].keyword, 'type');
  assert.equal(module.ShelfSchema['~standard'].validate(1), { value: 1 });

  user.configure({ rename: { 'book.json#/$defs/isbn': 'Book' } });
  assert.match(await user.generate().catch(String), 'two schemas of book.json named Book');
});

test('validate takes a definition', () => {
  const config = loadConfig(project({ 'book.json': book }).root);
  assert.equal(loadNamedSchema('book.json#/$defs/shelf', config).root.ref.types, ['integer']);
  assert.throws(() => loadNamedSchema('book#/$defs/gone', config), /has no schema at/);
});

test('imports can end in .ts', async () => {
  const user = project(shop, { importExtension: '.ts' });
  await user.generate();
  const all = Object.values({ ...user.tree('generated'), ...user.tree('handlers') }).join('');
  assert.not.match(all, /\.js['"]/);
  assert.match(user.read('handlers/ping.ts'), /tools\/ping\.ts/);
  assert.equal((await user.generate({ check: true })).changes, []);
});

test('types or validators can be generated alone', async () => {
  const user = project(shop);
  for (const emit of ['types', 'validators']) {
    user.configure({ emit });
    await user.generate();
    const folders = Object.keys(user.tree('generated')).map((path) => path.split(/[/\\]/)[0]);
    assert.equal(
      [...new Set(folders)].filter((name) => name !== 'support'),
      [emit],
    );
  }
  assert.not.match(user.read('generated/validators/core/item.ts'), 'types/');
  assert.ok((await load(user, 'validators/core/item.ts')).isItem({ sku: '' }));
});

test('each format is asserted, ignored or checked by the user', async () => {
  const fields = ['date-time', 'uri', 'date'].map((format) => [format, { type: 'string', format }]);
  const formats = { 'date-time': 'src/formats.ts#isLocal', uri: 'annotate' };
  const user = project({ 'deep/event.json': object(Object.fromEntries(fields), []) }, { formats });
  assert.match(await user.generate().catch(String), /config\.json:4:5: error: There is no file/);
  user.write({ 'src/formats.ts': 'export const isLocal = (text) => !text.endsWith("Z");' });
  await user.generate();
  const { isEvent, validateEvent } = await load(user, 'validators/deep/event.ts');
  assert.ok(isEvent({ 'date-time': '2030-01-31T09:00:00', uri: ' ' }));
  assert.equal(
    validateEvent({ 'date-time': '2030-01-31T09:00:00Z', date: ' ' }).map((it) => it.message),
    ['must be in the format "date-time"', 'must be a date such as 2030-01-31'],
  );
});

test('the seller core needs the usual names', () => {
  const user = project(shop, { seller: true, typeNames: 'plain' });
  assert.throws(() => loadConfig(user.root), /"typeNames" cannot be used with "seller"/);
});

test("the config's JSON Schema takes what the generator takes", () => {
  const accepts = new Ajv().compile(configSchema());
  const scalars = ['', 'a', 'A', 'open', 'annotate', 'a.ts#b', '.ts', 'types', 'plain', true, 1];
  const values = scalars.flatMap((value) => [value, [value], { key: value }]);
  for (const [key, rule] of rules) {
    for (const value of values) assert.is(accepts({ [key]: value }), rule.fits(value), key);
  }
  assert.not(accepts({ schema: 'a' }));
});

test.run();
