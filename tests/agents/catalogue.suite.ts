import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from './harness.js';
import type { GetProductsRequest } from '../generated/types/media-buy/get-products-request.js';
import { loadCatalogue } from 'adcp-codegen/agents/catalogue/load';
import { catalogue } from './catalogue.js';
import { buyerOf, folder, startSeller } from './support.js';

const { client } = buyerOf(startSeller());
const text = JSON.stringify(catalogue, null, 2);

function load(contents: string | Buffer) {
  const path = join(folder, 'edited.json');
  writeFileSync(path, contents);
  return loadCatalogue(path, ['sales-guaranteed', 'sales-non-guaranteed']);
}

async function productIds(request: GetProductsRequest) {
  return (await client.getProducts(request)).products?.map((product) => product.product_id);
}

test('a BOM and CRLF make no difference', () => {
  assert.deepEqual(load(`\uFEFF${text.replaceAll('\n', '\r\n')}`), load(text));
});

test('a misspelt field is reported with its place and the likely name', () => {
  const lines = text.split('\n');
  const line = lines.findIndex((each) => each.includes('floor_price'));
  const place = `edited.json:${line + 1}:${lines[line]!.indexOf('"') + 1}`;
  assert.throws(() => load(text.replace('floor_price', 'flor_price')), {
    message: new RegExp(`${place}: /products/0/pricing_options/0/flor_price .* floor_price\\?`),
  });
});

test('other mistakes are reported with their cause', () => {
  const mistakes: [string | Buffer, RegExp][] = [
    ['', /:1:1: not valid JSON/],
    [text.replace(/\n}$/, ',\n}'), /:\d+:4: not valid JSON: remove this last comma/],
    [Buffer.from(`\uFEFF${text}`, 'utf16le'), /UTF-8/],
    [text.replace('{', '{ "formats": [],'), /\/formats is given twice/],
    [text.replace('"guaranteed"', '"sure"'), /\/products\/1\/delivery_type must be/],
    [text.replace('"reserved"', '"open"'), /\/products\/1\/product_id is already in use/],
    [text.replace('"banner"', '"other"'), /\/products\/0\/format_ids\/0 is not among the formats/],
  ];
  for (const [contents, message] of mistakes) assert.throws(() => load(contents), { message });
});

test('a brief orders products, and a refinement drops them', async () => {
  const brief = 'Something for the homepage';
  assert.deepEqual(await productIds({ buying_mode: 'brief', brief }), ['reserved', 'open']);
  const refine = [{ scope: 'product', product_id: 'open', action: 'omit' } as const];
  assert.deepEqual(await productIds({ buying_mode: 'refine', refine }), ['reserved']);
});

test('filters narrow the prices, and one that cannot be applied is reported', async () => {
  const { products = [], errors } = await client.getProducts({
    buying_mode: 'wholesale',
    filters: { pricing_currencies: ['EUR'], metros: [{ system: 'nielsen_dma', code: '501' }] },
  });
  const prices = products.flatMap((product) => product.pricing_options);
  assert.deepEqual(
    prices.map((price) => price.pricing_option_id),
    ['euro'],
  );
  assert.equal(errors?.[0]?.field, 'filters.metros');
});

test('formats are filtered by size and asset type', async () => {
  assert.equal((await client.listCreativeFormats({ max_width: 300 })).formats.length, 1);
  assert.equal((await client.listCreativeFormats({ max_width: 299 })).formats.length, 0);
  assert.equal((await client.listCreativeFormats({ asset_types: ['video'] })).formats.length, 0);
});
