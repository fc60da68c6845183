import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { object, project, shop } from '../support/project.js';

const path = 'handlers/list-items.ts';
const written = `\uFEFF// Licence header, é\r
import   os from "node:os"\r
import { listItems } from "../generated/tools/list-items.js"  // why\r
import type { Item } from '../generated/types/core/item.js';\r
\r
/** '../generated/tools/list-items.js' */\r
function   mine(): Item[] { return [{ sku: os.EOL }] }\r
export default listItems.implement(() => ({ items: mine() }))`;

async function edited(text: string | Buffer = written) {
  const seller = project(shop);
  await seller.generate();
  seller.write({ [path]: text });
  return seller;
}

function renameSchemas(seller, from, to) {
  for (const end of ['-request.json', '-response.json']) {
    renameSync(join(seller.root, `spec/${from}${end}`), join(seller.root, `spec/${to}${end}`));
  }
}

test("a stub spells out its reply, in the user's prettier style", async () => {
  const seller = project(shop);
  seller.write({ '.prettierrc': { semi: false, useTabs: true } });
  await seller.generate();
  assert.match(seller.read(path), '\t\t\t\tsku: "example",\n\t\t\t},\n\t\t],\n\t})\n})\n');
});

test('an untouched stub follows the spec; one with any edit does not', async () => {
  const seller = project(shop);
  await seller.generate();
  const touched = `${seller.read('handlers/ping.ts')}// next: check the database\n`;
  const changed = object({ total: { type: 'integer' } });
  seller.write({
    'handlers/ping.ts': touched,
    'spec/list-items-response.json': changed,
    'spec/ping-response.json': changed,
  });
  await seller.generate();
  assert.match(seller.read(path), 'total: ');
  assert.is(seller.read('handlers/ping.ts'), touched);
});

test('when the output moves, only the import paths change', async () => {
  const seller = await edited();
  seller.configure({ out: 'src/gen' });
  await seller.generate();
  const expected = written
    .replace('"../generated/', '"../src/gen/')
    .replace("from '../generated/", "from '../src/gen/");
  assert.is(seller.read(path), expected);
  seller.configure({});
  await seller.generate();
  assert.is(seller.read(path), written);
});

test("an imported type follows its schema's move to another folder", async () => {
  const seller = await edited();
  rmSync(join(seller.root, 'spec/core'), { recursive: true });
  seller.write({
    'spec/stock/item.json': shop['core/item.json'],
    'spec/list-items-response.json': object({ item: { $ref: 'stock/item.json' } }),
  });
  await seller.generate();
  assert.is(seller.read(path), written.replace('core/item', 'stock/item'));
});

test('a handler whose tool left is kept and reported; its untouched stub goes', async () => {
  const seller = await edited();
  seller.write({ 'handlers/helper.ts': 'export const one = 1;\n' });
  renameSchemas(seller, 'list-items', 'list-item');
  renameSchemas(seller, 'ping', 'health');
  const { warnings } = await seller.generate();
  assert.is(seller.read(path), written);
  assert.match(warnings, /^handlers\/list-items\.ts: .* move this file over list-item\.ts\.$/);
  assert.not(existsSync(join(seller.root, 'handlers/ping.ts')));
  assert.not.match(seller.read('generated/server.ts'), 'list-items');

  renameSync(join(seller.root, path), join(seller.root, 'handlers/list-item.ts'));
  await seller.generate();
  const expected = written.replace(
    '{ listItems } from "../generated/tools/list-items.js"',
    '{ listItem as listItems } from "../generated/tools/list-item.js"',
  );
  assert.is(seller.read('handlers/list-item.ts'), expected);
});

test('a handler that does not parse is left alone and reported', async () => {
  const seller = await edited(`${written}\nconst half = (`);
  seller.configure({ out: 'elsewhere' });
  assert.match((await seller.generate()).warnings, /list-items\.ts: This handler does not parse/);
  assert.is(seller.read(path), `${written}\nconst half = (`);
});

test('a handler in another encoding keeps its bytes', async () => {
  const bytes = Buffer.from(written.slice(1), 'latin1');
  const seller = await edited(bytes);
  seller.configure({ out: 'elsewhere' });
  assert.match((await seller.generate()).warnings, 'is not UTF-8');
  assert.ok(readFileSync(join(seller.root, path)).equals(bytes));
});

test("an import of the user's own look-alike module is not redirected", async () => {
  const text =
    "import { listItems } from '../lib/tools/list-items.js';\nexport default listItems;\n";
  const seller = await edited(text);
  seller.write({ 'lib/tools/list-items.ts': 'export const listItems = 1;\n' });
  await seller.generate();
  assert.is(seller.read(path), text);
});

test("a tool listed by its handler's file name is an error, and removes nothing", async () => {
  const seller = project(shop);
  await seller.generate();
  const before = seller.tree('generated');
  seller.configure({ tools: ['list-items'] });
  const error = await seller.generate().catch((thrown) => thrown);
  assert.match(error.message, 'The schemas spell it "list_items"');
  assert.equal(seller.tree('generated'), before);
});

test.run();
