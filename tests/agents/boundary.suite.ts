import assert from 'node:assert/strict';
import { admit } from 'adcp-codegen/agents/requests/admit';
import { fieldListsWith, refusedPaths } from 'adcp-codegen/agents/requests/fields';
import { fitReply } from 'adcp-codegen/agents/spec/replies';
import { createMediaBuy } from '../generated/tools/create-media-buy.js';
import { getMediaBuys } from '../generated/tools/get-media-buys.js';
import { test } from './harness.js';
import { auction, brand, inDays, keyed } from './support.js';

/** The tool of a spec that also has `packages[].carbon_cap`, at whatever depth. */
const later = {
  name: 'create_media_buy',
  request: { fields: () => ({ plain: 'carbon_cap', others: 'open' }) },
};
const order = (item) =>
  keyed({
    account: { account_id: 'a' },
    brand,
    start_time: 'asap',
    end_time: inDays(9),
    packages: [auction, { ...auction, ...item }],
  });
const admitted = (item, fields?, tool = later) =>
  admit(tool, order(item), fieldListsWith(fields)[tool.name]).request.packages[1];
const refusal = (field) => (error) =>
  error.code === 'UNSUPPORTED_FEATURE' && error.options.field === `packages[1].${field}`;

test('a field, a value or a null that the core has never seen is refused by its path', () => {
  assert.throws(() => admitted({ carbon_cap: 1 }), refusal('carbon_cap'));
  const deep = { targeting_overlay: { frequency_cap: { suppress_minutes: 1, carbon_cap: 1 } } };
  assert.throws(() => admitted(deep), refusal('targeting_overlay.frequency_cap.carbon_cap'));
  assert.throws(() => admitted({ pacing: 'back_loaded' }), refusal('pacing'));
  assert.throws(() => admitted({ impressions: null }), refusal('impressions'));
});

test('`fields` decides otherwise', () => {
  const item = { carbon_cap: 1, pacing: 'back_loaded' };
  const fields = (carbon_cap) => ({ package: { carbon_cap, pacing: 'honoured' } });
  assert.deepEqual(admitted(item, fields('honoured')), { ...auction, ...item });
  assert.deepEqual(admitted(item, fields('ignored')), { ...auction, pacing: 'back_loaded' });
  const { refused } = refusedPaths({
    fields: { package: { catalogs: 'honoured' } },
  }).create_media_buy;
  assert.ok(refused.includes('artifact_webhook') && !refused.includes('packages.catalogs'));
});

test('a field that the spec does not declare is neither refused nor read', () => {
  assert.deepEqual(admitted({ carbon_cap: 1 }, {}, createMediaBuy), auction);
});

test("a reply keeps what is wrong in the core's spec too, for the guard to name", () => {
  const reply = { media_buys: [], media_bys: [] };
  assert.deepEqual(fitReply(getMediaBuys, reply), reply);
});
