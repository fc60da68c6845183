import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../../generator/config.js';
import { shortReport } from '../../../generator/core/report.js';
import { diff } from '../../../generator/diff/index.js';
import { project } from '../../support/project.js';
import { repoRoot, tempFolder, writeTree } from '../../support/tree.js';
import { number, object, string } from './support.js';

function release(isNew) {
  const line = isNew
    ? object({ sku: string, amount: number })
    : object({ sku: string, price: number });
  return {
    'core/line.json': line,
    'quote-request.json': object({
      buyer: object({ name: string, ...(isNew ? {} : { vip: { type: 'boolean' } }) }),
      seller: object({ name: string, vip: { type: 'boolean' } }),
    }),
    'quote-response.json': object(
      {
        lines: { type: 'array', items: { $ref: 'core/line.json' } },
        price: number,
        ...(isNew && { id: string }),
      },
      isNew ? ['id'] : [],
    ),
    'ping-request.json': object({ loud: isNew ? number : string }),
    'ping-response.json': object(),
  };
}

// A comment names the change that its line must be listed under. No other line may be listed.
const code = {
  'handlers/quote.ts': `import { quote } from '../generated/tools/quote.js';
import { toLine } from '../src/lines.js';

export default quote.implement(async (request) => {
  const { vip } = request.buyer ?? {}; // read buyer.vip
  const buyer = request.buyer;
  const rate = buyer?.vip ? 1 : 2; // read buyer.vip
  const own = request.seller?.vip;
  const rows = [{ sku: 'a', price: own ? rate : 0 }];
  const lines = rows.map(toLine);
  const extra = { sku: 'b', price: 1 }; // write lines[].price
  extra.price += 1; // write lines[].price
  lines.push(extra);
  if (vip) return { lines: rows.map(({ sku }) => ({ sku, price: 0 })) }; // write lines[].price, omit id
  const part = () => ({ price: 3 });
  const reply = { lines, ...part() }; // omit id
  return reply;
});
`,
  'src/lines.ts': `import type { Line } from '../generated/types/core/line.js';

export function toLine(row: { sku: string; price: number }) {
  const price = row.price;
  return { sku: row.sku, price }; // write lines[].price
}

export const total = (line: Line) => line['price']; // read lines[].price
`,
};

const expected = Object.entries(code).flatMap(([file, text]) =>
  text.split('\n').flatMap((line, at) => {
    const notes = line.split('// ')[1]?.split(', ') ?? [];
    return notes.map((note) => `${file}:${at + 1} ${note}`);
  }),
);

const folders = [false, true].map((isNew) => writeTree(tempFolder(), release(isNew)));
const sources = {
  old: { folder: folders[0], label: 'v1' },
  new: { folder: folders[1], label: 'v2' },
};
const seller = project(release(false));

async function listed(all = false) {
  const { changes } = await diff(sources, loadConfig(seller.root), all);
  const usages = changes.flatMap(({ path, usages }) =>
    usages.map(({ file, line, access }) => `${file}:${line} ${access} ${path}`),
  );
  return {
    tools: [...new Set(changes.flatMap(({ tools }) => tools))].sort(),
    usages: usages.sort(),
  };
}

test('with stubs only, every tool is reported', async () => {
  await seller.generate();
  assert.equal(await listed(), { tools: ['ping', 'quote'], usages: [] });
});

test('the report is limited to implemented tools, and lists the lines that a change touches', async () => {
  const paths = { 'adcp-codegen/runtime/internal': [join(repoRoot, 'runtime/tool.ts')] };
  seller.write({
    ...code,
    'tsconfig.json': { compilerOptions: { module: 'nodenext', target: 'es2023', paths } },
  });
  assert.equal(await listed(), { tools: ['quote'], usages: expected.toSorted() });
});

test('the same lines are found once the old fields are gone from the types', async () => {
  writeTree(join(seller.root, 'spec'), release(true));
  await seller.generate();
  assert.not.match(seller.read('generated/types/core/line.ts'), 'price');
  assert.equal(await listed(true), { tools: ['ping', 'quote'], usages: expected.toSorted() });
});

test('the short report points into the code', async () => {
  const report = await shortReport(folders[0], loadConfig(seller.root));
  assert.match(report, 'for your 1 tool');
  assert.match(report, /buyer\.vip.* is removed\n {4}handlers\/quote\.ts:5:11 reads it/);
});

test('the short report does not fail on an old tree that cannot be loaded', async () => {
  const broken = writeTree(tempFolder(), { 'cut.json': '{' });
  assert.match(
    await shortReport(broken, loadConfig(seller.root)),
    /cannot be shown:\n.*cut.json:1/,
  );
});

test.run();
