import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { isSubmitted } from 'adcp-codegen/runtime/client';
import { loadCatalogue } from '../generated/seller/index.js';
import { specialisms } from '../src/specialisms.js';
import { auction, banner, buyerOf, listOf, reserved, startSeller } from './support.js';

const server = startSeller();

test('catalogue.json is valid', () => {
  const { products } = loadCatalogue(join(import.meta.dirname, '../catalogue.json'), specialisms);
  assert.ok(products.length > 0);
});

test('the product that fits a brief comes first', async () => {
  const { client } = buyerOf(server);
  const { products } = await client.getProducts({ buying_mode: 'brief', brief: 'The homepage' });
  assert.equal(listOf(products)[0]?.product_id, 'reserved');
});

test('a creative is approved, and an auction buy with it runs at once', async () => {
  const buyer = buyerOf(server);
  assert.equal((await buyer.sync([banner('a')]))[0]?.status, 'approved');
  const packages = [{ ...auction, creative_assignments: [{ creative_id: 'a' }] }];
  assert.equal((await buyer.buy({ packages })).media_buy_status, 'active');
});

test('a guaranteed buy waits for approval', async () => {
  assert.ok(isSubmitted(await buyerOf(server).order({ packages: [reserved] })));
});
