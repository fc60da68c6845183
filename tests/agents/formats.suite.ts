import assert from 'node:assert/strict';
import { join } from 'node:path';
import { hasTag } from 'adcp-codegen/agents/creatives/tags';
import { createServer } from '../generated/server.js';
import { loadCatalogue, sellerOptions } from '../generated/seller/index.js';
import { BANNER } from './catalogue.js';
import { after, test } from './harness.js';
import { eventually } from './outside.js';
import { auction, buyerOf, env, testSeller } from './support.js';
import { liveSeller } from './trader.js';

const seller = testSeller();
const scaffold = loadCatalogue(join(import.meta.dirname, '../catalogue.json'), seller.specialisms);
const server = createServer({ ...sellerOptions(seller, scaffold, env), mode: 'test' });
after(() => server.close());

const standard = (id, more = {}) => ({
  agent_url: 'https://creative.adcontextprotocol.org',
  id,
  ...more,
});
const own = (id) => ({ agent_url: scaffold.agent_url, id });
const url = 'https://cdn.example/a';
const image = { asset_type: 'image', url, width: 300, height: 250 };
const video = { asset_type: 'video', url, width: 640, height: 360, duration_ms: 15_000 };
const vast = { asset_type: 'vast', delivery_type: 'url', url };
const link = { asset_type: 'url', url };
const pixel = { asset_type: 'pixel_tracker', event: 'impression', url };
const display = { product_id: 'run_of_site_display', pricing_option_id: 'fixed', budget: 1000 };
const preroll = { ...display, product_id: 'run_of_site_video' };
const creative = (format, assets) => ({
  creative_id: 'a',
  name: 'a',
  ...(typeof format === 'string' ? { format_kind: format } : { format_id: format }),
  assets,
});

async function approvalOf(sent, item) {
  const buyer = buyerOf(server);
  const { id, packageId } = await buyer.buy({ packages: [item] });
  const assignments = [{ creative_id: 'a', package_id: packageId }];
  const [result] = await buyer.sync([sent], { assignments });
  assert.deepEqual([result.errors, result.assignment_errors], [undefined, undefined]);
  return (await buyer.read(id)).packages[0].creative_approvals[0].approval_status;
}

test('a search finds a format by what it is', async () => {
  const { client } = buyerOf(server);
  const found = async (id) => {
    const filters = { format_ids: [id], delivery_type: 'non_guaranteed' };
    const { products } = await client.getProducts({ buying_mode: 'wholesale', filters });
    return products.map((each) => each.product_id.replace('run_of_site_', '')).join();
  };
  assert.equal(await found(standard('display_300x250')), 'display');
  assert.equal(await found(standard('display_image', { width: 728, height: 90 })), 'display');
  assert.equal(await found(standard('display_image', { width: 160, height: 600 })), '');
  assert.equal(await found(standard('video_standard_15s')), 'video');
  assert.equal(await found(standard('video_standard', { duration_ms: 60_000 })), '');
  assert.equal(await found(standard('audio_standard_30s')), '');
  const format_ids = [standard('display_728x90_image')];
  const { formats } = await client.listCreativeFormats({ format_ids });
  assert.deepEqual(
    formats.map((each) => each.format_id),
    [own('display_728x90')],
  );
});

test('a creative runs under any name of its format and of its slots', async () => {
  const sized = standard('display_image', { width: 300, height: 250 });
  for (const [sent, item] of [
    [creative(standard('display_300x250'), { image }), display],
    [creative(sized, { banner_image: image, click_url: link, impression_tracker: pixel }), display],
    [creative(own('display_300x250'), { image_main: image, landing_page_url: link }), display],
    [creative('image', { image, imp_tracker: link }), { ...display, format_ids: [sized] }],
    [creative(sized, { image }), { ...display, format_ids: [own('display_300x250')] }],
    [creative(standard('video_standard_15s'), { video_file: video }), preroll],
  ]) {
    assert.equal(await approvalOf(sent, item), 'approved', JSON.stringify(sent));
  }
});

test("the ad server gets the catalogue's own format and keys", async () => {
  const { server: live, orders } = await liveSeller();
  const sent = creative(standard('display_300x250_image'), { banner_image: image });
  await buyerOf(live).buy({ packages: [{ ...auction, creatives: [sent] }] });
  const [served] = (await eventually(() => orders[0])).lineItems[0].creatives;
  assert.deepEqual([served.format_id, served.assets], [BANNER, { image }]);
});

test('a package must state a size that the product fixes, and is told what it takes', async () => {
  for (const id of [standard('display_image'), standard('display_160x600_image')]) {
    await assert.rejects(buyerOf(server).order({ packages: [{ ...display, format_ids: [id] }] }), {
      message: /It takes display_300x250 \(image 300x250\), display_728x90/,
    });
  }
});

test('a rejection names every fault of a creative', async () => {
  const assets = {
    banner_image: { ...image, width: 301, height: 1 },
    click_url: { ...link, url: 'http://localhost/' },
    logo: image,
  };
  const [{ errors }] = await buyerOf(server).sync([creative(standard('display_300x250'), assets)]);
  for (const fault of [/click_url: A URL/, /logo: .* only image,/, /width must be 300/, /height/]) {
    assert.match(errors[0].message, fault);
  }
  const twice = creative(own('display_300x250'), { image_main: image, banner_image: image });
  assert.equal((await buyerOf(server).sync([twice]))[0].action, 'failed');
});

test('a format that is not known takes only what is known to run no code', async () => {
  const unknown = { agent_url: 'https://other.example', id: 'special' };
  const sync = async (assets) => (await buyerOf(server).sync([creative(unknown, assets)]))[0];
  assert.equal((await sync({ image, pixel })).status, 'approved');
  for (const tag of [vast, { ...pixel, method: 'js' }, { ...link, url_type: 'tracker_script' }]) {
    assert.match((await sync({ tag })).errors[0].message, /can run code/);
  }
  assert.ok(hasTag({ assets: { tag: { asset_type: 'display_tag', markup: '<script>' } } }));
});

test('the scaffold takes tags, and holds them for review', async () => {
  const html_creative = {
    asset_type: 'html',
    content: '<script src="https://cdn.example/a"></script>',
  };
  for (const [sent, item] of [
    [creative(standard('video_vast_30s'), { vast_tag: vast }), preroll],
    [creative('video_vast', { vast_tag: vast }), preroll],
    [creative(standard('display_300x250_html'), { html_creative }), display],
    [creative('image', { image, impression_tracker: { ...pixel, method: 'js' } }), display],
  ]) {
    assert.equal(await approvalOf(sent, item), 'pending_review', JSON.stringify(sent));
  }
});
