import assert from 'node:assert/strict';
import { test } from './harness.js';
import { createClient } from '../generated/client.js';
import { BANNER } from './catalogue.js';
import { auction, banner, buyerOf, startSeller } from './support.js';

const server = startSeller();
const image = { asset_type: 'image', url: 'https://cdn.example/a.png', width: 300, height: 250 };
const canonical = (assets, fields = {}) => ({
  creative_id: 'a',
  name: 'a',
  format_kind: 'image',
  assets,
  ...fields,
});
const named = (assets) => ({ ...banner('a'), assets });
const assigned = (...ids) => ({
  ...auction,
  creative_assignments: ids.map((creative_id) => ({ creative_id })),
});
const approvals = async (buyer, id) => (await buyer.read(id)).packages[0].creative_approvals;

test('a product has both shapes from one catalogue entry', async () => {
  const { products } = await buyerOf(server).client.getProducts({ buying_mode: 'wholesale' });
  for (const { format_ids, format_options } of products) {
    assert.deepEqual(format_ids, [BANNER]);
    assert.deepEqual(format_options, [
      {
        format_option_id: 'banner',
        display_name: 'Banner',
        format_kind: 'image',
        params: {
          width: 300,
          height: 250,
          slots: [{ asset_group_id: 'image_main', asset_type: 'image', required: true }],
        },
        v1_format_ref: [BANNER],
      },
    ]);
  }
});

test('a creative in either shape runs in a package that selects in either', async () => {
  const selectors = [
    {},
    { format_ids: [BANNER] },
    { format_option_refs: [{ scope: 'product', format_option_id: 'banner' }] },
    { format_kind: 'image', params: { width: 300, height: 250 } },
  ];
  for (const creative of [
    named({ image }),
    canonical({ image_main: image }),
    canonical({ image }),
  ]) {
    const buyer = buyerOf(server);
    assert.equal((await buyer.sync([creative]))[0].status, 'approved');
    for (const selector of selectors) {
      const buy = await buyer.buy({ packages: [{ ...assigned('a'), ...selector }] });
      assert.equal(buy.media_buy_status, 'active');
    }
  }
});

test('review rejects unsafe URLs and undeclared assets, in every shape, with the reason', async () => {
  const html = { asset_type: 'html', content: '<script>steal()</script>' };
  const foreign = (assets) => ({
    ...named(assets),
    format_id: { agent_url: 'https://other.example', id: 'x' },
  });
  const urls = [
    'javascript:alert(1)',
    'data:image/svg+xml,x',
    'file:///etc/passwd',
    'https://a:b@cdn.example/',
    'http://localhost/a',
    'https://0x7f.1/a',
    'https://[::1]/a',
  ];
  const buyer = buyerOf(server);
  for (const shape of [named, canonical, foreign]) {
    const cases = [
      ...urls.map((url) => [{ image: { ...image, url } }, 'assets.image']),
      [{ image, extra: html }, 'assets.extra'],
    ];
    for (const [assets, field] of cases) {
      const [{ action, errors }] = await buyer.sync([shape(assets)]);
      assert.deepEqual(
        [action, errors[0].code, errors[0].field],
        ['failed', 'CREATIVE_REJECTED', field],
      );
    }
  }
  const [wide] = await buyer.sync([canonical({ image_main: { ...image, width: 301 } })]);
  assert.match(wide.errors[0].message, /most width is 300/);
  const [video] = await buyer.sync([canonical({}, { format_kind: 'video_hosted' })]);
  assert.equal(video.errors[0].code, 'FORMAT_NOT_SUPPORTED');
});

test('inline creatives enter the library, and the next inline list replaces them', async () => {
  const buyer = buyerOf(server);
  await buyer.sync([banner('kept')]);
  const buy = await buyer.buy({
    packages: [{ ...assigned('kept'), creatives: [{ ...banner('one'), weight: 40 }] }],
  });
  assert.equal(buy.media_buy_status, 'active');
  assert.deepEqual(buy.packages[0].creative_assignments, [
    { creative_id: 'kept' },
    { creative_id: 'one', weight: 40 },
  ]);

  await buyer.update(buy.id, {
    packages: [{ package_id: buy.packageId, creatives: [banner('two')] }],
  });
  assert.deepEqual(
    (await approvals(buyer, buy.id)).map((each) => each.creative_id),
    ['kept', 'two'],
  );
  assert.equal((await buyer.client.listCreatives({})).creatives.length, 3);

  const packages = [{ package_id: buy.packageId, creatives: [banner('two', { width: 200 })] }];
  assert.equal((await buyer.update(buy.id, { packages })).revision, 3);
});

test('an inline creative that fails, or would overwrite another, stores nothing', async () => {
  const buyer = buyerOf(server);
  await buyer.sync([banner('a')]);
  const order = (...creatives) => buyer.order({ packages: [{ ...auction, creatives }] });
  await assert.rejects(order(banner('b'), banner('c', { width: 301 })), {
    code: 'CREATIVE_REJECTED',
    field: 'packages[0].creatives[1].assets.image',
  });
  await assert.rejects(order(banner('b'), banner('a', { width: 200 })), {
    field: 'packages[0].creatives[1].creative_id',
  });
  assert.equal((await buyer.client.listCreatives({})).creatives.length, 1);
});

test('without a key, discovery shows the public catalogue and no account', async () => {
  const priceProducts = (products, { account }) => (account ? products.slice(0, 1) : products);
  const priced = startSeller({ rules: { priceProducts } });
  const { account, client } = buyerOf(priced);
  const request = { buying_mode: 'wholesale' };
  assert.equal((await client.getProducts({ ...request, account })).cache_scope, 'account');

  const stranger = createClient({ server: priced, caller: null });
  const { products, cache_scope } = await stranger.getProducts(request);
  assert.deepEqual([products.length, cache_scope], [2, 'public']);
  assert.equal((await stranger.listCreativeFormats({})).formats.length, 1);
  await assert.rejects(stranger.getProducts({ ...request, account }), { code: 'AUTH_MISSING' });
  await assert.rejects(stranger.getMediaBuys({}), { code: 'AUTH_MISSING' });
});
