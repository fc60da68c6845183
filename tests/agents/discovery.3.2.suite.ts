import assert from 'node:assert/strict';
import { test } from './harness.js';
import { eventually } from './outside.js';
import { auction } from './support.js';
import { coreRules } from '../generated/seller/index.js';
import { liveSeller, refusal, trader } from './trader.js';

test("a search's targeting stays with the product, and the ad server sees the catalogue's id", async () => {
  const { server, orders } = await liveSeller();
  const buyer = trader(server);
  const brief =
    'Banners on every page. Deliver only in Germany, France and the UK, from spring on.';
  const { products, targeting_resolution } = await buyer.client.getProducts({
    buying_mode: 'brief',
    brief,
  });
  const targeting = { geo_countries: ['DE', 'FR', 'GB'] };
  assert.deepEqual(targeting_resolution.brief_targeting, targeting);
  const [{ product_id }] = products;
  await buyer.buy({ packages: [{ ...auction, product_id }] });
  const [item] = (await eventually(() => orders[0])).lineItems;
  assert.deepEqual([item.package.product_id, item.package.targeting_overlay], ['open', targeting]);

  await assert.rejects(
    buyer.order({ packages: [{ ...auction, product_id: product_id.slice(0, -9) }] }),
    refusal('PRODUCT_NOT_FOUND'),
  );
  const listed = await buyer.client.listProducts({
    criteria: { targeting_overlay: { browser: ['chrome'] } },
  });
  assert.deepEqual(listed.products, []);
});

test('a brief is read only where it is plain', () => {
  const cases = {
    'A $50K plan at a $12 CPM, not only in Spain.': {
      budget: { amount: 50_000, currency: undefined },
    },
    'EUR 1,500.50, for CTV 2027': { budget: { amount: 1500.5, currency: 'EUR' } },
    'Only in the US and only to people ages 18 through 44.': {
      targeting: {
        geo_countries: ['US'],
        demographics: { age: { min: 18, max: 44, include_unknown: false } },
      },
    },
    'Adults 25-54, US. Only in prime time.': {},
  };
  for (const [brief, terms] of Object.entries(cases)) {
    assert.deepEqual(
      coreRules.readBrief(brief),
      { budget: undefined, targeting: undefined, ...terms },
      brief,
    );
  }
});

test('only the whole feed is answered as unchanged', async () => {
  const { client } = trader();
  const { feed_version, next_cursor } = await client.listProducts({ max_results: 1 });
  for (const fields of [{ criteria: { product_ids: ['reserved'] } }, { cursor: next_cursor }]) {
    const { outcome } = await client.listProducts({ ...fields, if_feed_version: feed_version });
    assert.equal(outcome, 'listed');
  }
});
