import assert from 'node:assert/strict';
import { meets } from 'adcp-codegen/agents/targeting/support';
import { createServer } from '../generated/server.js';
import { sellerOptions } from '../generated/seller/index.js';
import { catalogue } from './catalogue.js';
import { after, test } from './harness.js';
import { auction, buyerOf, env, inDays, reserved, testSeller } from './support.js';

const [open, homepage] = catalogue.products;
const counted = {
  ...catalogue,
  products: [open, { ...homepage, product_id: 'daily' }, { ...homepage, product_id: 'takeover' }],
  inventory: { daily: { impressions_per_day: 100_000 }, takeover: { slots: 1 } },
  countries: { daily: ['US', 'CA'] },
};
const seller = testSeller({ rules: { needsApproval: () => false } });
const server = createServer({ ...sellerOptions(seller, counted, env), mode: 'test' });
after(() => server.close());

const { client } = buyerOf(server);
const search = (filters, more = {}) =>
  client.getProducts({ buying_mode: 'wholesale', filters, ...more });
const found = async (filters) => (await search(filters)).products.map((each) => each.product_id);
const order = (targeting_overlay, item = auction) =>
  buyerOf(server).order({ packages: [{ ...item, targeting_overlay }] });

test('targeting that can reach no one is refused, with the code that was meant', async () => {
  for (const [targeting, message] of [
    [{ geo_countries: ['UK'] }, /UK is not .* Did you mean GB\?/],
    [{ geo_countries_exclude: ['ZZ'] }, /ZZ is not/],
    [{ geo_countries: ['US'], geo_countries_exclude: ['US'] }, /US is included, but/],
    [{ geo_regions: ['US-NY'], geo_countries_exclude: ['US'] }, /US-NY is included, but US/],
    [{ geo_regions: ['GB-SCT'], geo_regions_exclude: ['GB-SCT'] }, /GB-SCT is excluded/],
    [{ geo_regions: ['US-ZZ'] }, /US-ZZ is not/],
    [{ geo_regions: ['UK-ENG'] }, /Did you mean GB-ENG\?/],
    [{ geo_countries: ['DE'], geo_regions: ['US-NY'] }, /both must hold/],
    [{ language: ['jp'] }, /Did you mean ja\?/],
  ]) {
    await assert.rejects(order(targeting), { message });
  }
  await order({ geo_countries: ['US', 'XK'], geo_regions_exclude: ['US-NY'], language: ['en'] });
  await assert.rejects(order({ geo_countries: ['UK', 'ZZ'], language: ['xx'] }), ({ reply }) => {
    assert.deepEqual(
      reply.adcp_error.issues.map(({ pointer }) =>
        pointer.replace('/packages/0/targeting_overlay/', ''),
      ),
      ['geo_countries/0', 'geo_countries/1', 'language/0'],
    );
    return true;
  });
});

test('a product is found and sold only for the countries in which it runs', async () => {
  assert.deepEqual(await found({ countries: ['CA', 'DE'] }), ['open', 'daily', 'takeover']);
  assert.deepEqual(await found({ countries: ['DE'] }), ['open', 'takeover']);
  await assert.rejects(search({ countries: ['UK'] }), { message: /Did you mean GB/ });
  await assert.rejects(order({ geo_countries: ['DE'] }, { ...reserved, product_id: 'daily' }), {
    message: /runs only in US, CA/,
  });
});

test('a search with dates shows what is left, and leaves out what is sold', async () => {
  // Far from any other run's flight, since the tests may share a database.
  const first = 400 + Math.floor(Math.random() * 20_000);
  const day = (offset) => inDays(first + offset).slice(0, 10);
  const dates = { start_date: day(0), end_date: day(9) };
  const left = async () => {
    const { products, errors } = await search(dates);
    assert.equal(errors, undefined);
    return products.map((each) => [
      each.product_id,
      each.forecast?.points[0].metrics.impressions?.mid,
    ]);
  };
  assert.deepEqual(await left(), [
    ['open', undefined],
    ['daily', 1_000_000],
    ['takeover', undefined],
  ]);

  await buyerOf(server).buy({
    start_time: `${day(0)}T00:00:00Z`,
    end_time: `${day(10)}T00:00:00Z`,
    packages: ['daily', 'takeover'].map((product_id) => ({ ...reserved, product_id })),
  });
  assert.deepEqual(await left(), [
    ['open', undefined],
    ['daily', 750_000],
  ]);
  assert.ok((await found({ start_date: day(10), end_date: day(11) })).includes('takeover'));
  assert.deepEqual(await found({ start_date: '2020-01-01', end_date: '2020-02-01' }), []);
  await assert.rejects(search({ start_date: day(1), end_date: day(0) }), { message: /before/ });
});

test('a search under an account id that is not known is refused', async () => {
  await assert.rejects(search(undefined, { account: { account_id: 'nobody' } }), {
    code: 'ACCOUNT_NOT_FOUND',
  });
});

test('a need for frequency caps is met by a product that takes any, or those', () => {
  const { supported } = seller;
  const need = (frequency_cap_support, product = { overlay_support: { frequency_cap: true } }) =>
    meets(product, { frequency_cap_support }, supported);
  const limited = {
    overlay_support: { frequency_cap_support: { window_constraints: [{ unit: 'days' }] } },
  };
  assert.ok(need({ supported_window_units: ['hours'] }));
  assert.ok(need({ supported_window_units: ['days'], supported_per_units: ['devices'] }, limited));
  assert.ok(!need({ supported_window_units: ['hours'] }, limited));
  assert.ok(!need({}, { overlay_support: { language: true } }));
});
