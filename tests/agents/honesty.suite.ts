import assert from 'node:assert/strict';
import { test } from './harness.js';
import { coreRules, refuse } from '../generated/seller/index.js';
import { auction, banner, brand, buyerOf, inDays, keyed, startSeller } from './support.js';

const server = startSeller();
const settings = { brand, operator: 'agency.example', billing: 'operator' };
const cap = { max_impressions: 3, per: 'individuals', window: { interval: 1, unit: 'days' } };

test('an invoice goes only to the billing entity of the account', async () => {
  const buyer = buyerOf(server);
  const payer = { legal_name: 'Brand Ltd', vat_id: 'DE123456789' };
  await assert.rejects(buyer.order({ invoice_recipient: payer }), { code: 'PERMISSION_DENIED' });
  await buyer.client.syncAccounts(keyed({ accounts: [{ ...settings, billing_entity: payer }] }));
  const { id, invoice_recipient } = await buyer.buy({ invoice_recipient: payer });
  assert.deepEqual(invoice_recipient, payer);
  await assert.rejects(
    buyer.update(id, { invoice_recipient: { ...payer, vat_id: 'DE987654321' } }),
    { field: 'invoice_recipient.vat_id' },
  );
});

test('an order with a field that the seller cannot honour is refused', async () => {
  const buyer = buyerOf(server);
  const code = 'UNSUPPORTED_FEATURE';
  const catalogs = [{ type: 'product', catalog_id: 'c' }];
  await assert.rejects(buyer.order({ packages: [{ ...auction, catalogs }] }), {
    code,
    field: 'packages[0].catalogs',
  });
  const { id, packageId } = await buyer.buy();
  await assert.rejects(buyer.update(id, { packages: [{ package_id: packageId, catalogs }] }), {
    code,
  });
  const creative_assignments = [{ creative_id: 'a', placement_ids: ['nowhere'] }];
  await assert.rejects(buyer.order({ packages: [{ ...auction, creative_assignments }] }), {
    field: 'packages[0].creative_assignments[0].placement_ids',
  });
});

test('a read says which of its fields were not applied', async () => {
  const { client, buy } = buyerOf(server);
  const property_list = { agent_url: 'https://lists.example', list_id: 'a' };
  const found = await client.getProducts({ buying_mode: 'wholesale', property_list });
  assert.deepEqual([found.property_list_applied, found.errors[0].field], [false, 'property_list']);

  const media_buy_ids = [(await buy()).id];
  const report = await client.getMediaBuyDelivery({
    media_buy_ids,
    reporting_dimensions: { device_type: {} },
  });
  assert.deepEqual(
    [report.media_buy_deliveries.length, report.errors[0].field],
    [1, 'reporting_dimensions'],
  );

  const refine = ['open', 'reserved'].map((product_id) => ({
    scope: 'product',
    product_id,
    action: 'include',
  }));
  const refined = await client.getProducts({
    buying_mode: 'refine',
    refine,
    filters: { delivery_type: 'guaranteed' },
  });
  assert.deepEqual(
    refined.refinement_applied.map((each) => each.status),
    ['unable', 'applied'],
  );
});

test('a frequency cap is kept, or refused if the ad server cannot count so', async () => {
  const buyer = buyerOf(server);
  const capped = (frequency_cap) => ({
    packages: [{ ...auction, targeting_overlay: { frequency_cap } }],
  });
  const { id } = await buyer.buy(capped(cap));
  assert.deepEqual((await buyer.read(id)).packages[0].targeting_overlay.frequency_cap, cap);
  await assert.rejects(buyer.order(capped({ ...cap, per: 'custom' })), {
    field: 'packages[0].targeting_overlay.frequency_cap.per',
  });
});

test('each change is held to the action that the spec names for it', async () => {
  const resolveAction = (action) =>
    action === 'pause' ? { action, mode: 'self_serve' } : 'not_supported_on_product';
  const buyer = buyerOf(startSeller({ rules: { resolveAction } }));
  await buyer.sync([banner('a'), banner('b')]);
  const first = {
    ...auction,
    creative_assignments: [{ creative_id: 'a' }],
    creatives: [banner('inline')],
  };
  const { id, packages } = await buyer.buy({ packages: [first, auction] });
  const changes = {
    increase_budget: [{ budget: 1100 }, { budget: 950 }],
    decrease_budget: [{ budget: 900 }],
    reallocate_budget: [{ budget: 900 }, { budget: 1100 }],
    shorten_flight: [{ end_time: inDays(5) }],
    update_pacing: [{ pacing: 'asap' }],
    update_targeting: [{ targeting_overlay: { geo_countries: ['DE'] } }],
    update_frequency_caps: [{ targeting_overlay: { frequency_cap: cap } }],
    remove_creative: [{ creative_assignments: [{ creative_id: 'a' }] }],
    update_creative_assignments: [{ creative_assignments: [{ creative_id: 'b' }] }],
    replace_creative: [{ creatives: [banner('inline', { width: 200 })] }],
    remove_packages: [{ canceled: true }],
  };
  for (const [action, updates] of Object.entries(changes)) {
    const request = updates.map((each, index) => ({
      package_id: packages[index].package_id,
      ...each,
    }));
    const error = await buyer.update(id, { packages: request }).catch((thrown) => thrown);
    assert.equal(error.details?.attempted_action, action);
  }
});

test('refusals carry the details that the spec defines', async () => {
  const buyer = buyerOf(server);
  await assert.rejects(buyer.order({ packages: [{ ...auction, budget: 0 }] }), {
    details: { minimum_budget: 0.01, currency: 'USD' },
  });
  const { id } = await buyer.buy();
  await assert.rejects(buyer.update(id, { revision: 7, paused: true }), {
    details: { resource_id: id, expected_version: 7, current_version: 1 },
  });
});

test('a buy states its creative deadline, and holds to it', async () => {
  const end_time = inDays(3);
  const buyer = buyerOf(server);
  const { id, packageId, creative_deadline } = await buyer.buy({ end_time });
  assert.deepEqual(
    [creative_deadline, (await buyer.read(id)).creative_deadline],
    [end_time, end_time],
  );

  const late = buyerOf(
    startSeller({ rules: { creativeDeadline: (buy) => buy.flight.start } }),
    buyer,
  );
  await assert.rejects(
    late.update(id, { packages: [{ package_id: packageId, creatives: [banner('a')] }] }),
    { code: 'CREATIVE_DEADLINE_EXCEEDED' },
  );
});

test("a sandbox account's buy is synchronous outside a sandbox deployment", async () => {
  const buyer = buyerOf(server, { account: { brand, operator: 'agency.example', sandbox: true } });
  const push_notification_config = { url: 'https://buyer.example/hook', operation_id: 'op' };
  assert.equal((await buyer.buy({ push_notification_config })).sandbox, true);
});

test('subscriber and governance URLs are checked like push URLs', async () => {
  const { client, account } = buyerOf(server);
  // Refused by its form: nothing is looked up or called.
  const url = 'https://10.0.0.1/hook';
  const notification_configs = [
    { subscriber_id: 'a', url, active: false, event_types: ['creative.status_changed'] },
  ];
  const synced = await client.syncAccounts(
    keyed({ accounts: [{ ...settings, notification_configs }] }),
  );
  assert.equal(synced.accounts[0].errors[0].field, 'notification_configs[0].url');
  const governance_agents = [
    { url, authentication: { schemes: ['Bearer'], credentials: 's'.repeat(32) } },
  ];
  const governed = await client.syncGovernance(
    keyed({ accounts: [{ account, governance_agents }] }),
  );
  assert.equal(governed.accounts[0].errors[0].field, 'governance_agents[0].url');
});

test('one rule can be replaced, and can call the one that it replaces', async () => {
  function checkPrice(line, buy, path) {
    coreRules.checkPrice(line, buy, path);
    if (line.package.budget % 100 !== 0)
      refuse('INVALID_REQUEST', 'Whole hundreds only.', `${path}budget`);
  }
  const buyer = buyerOf(startSeller({ rules: { checkPrice } }));
  const { id, packageId } = await buyer.buy();
  await assert.rejects(
    buyer.update(id, { packages: [{ package_id: packageId, budget: 1050 }] }),
    /Whole hundreds/,
  );
  await assert.rejects(
    buyer.order({ packages: [{ ...auction, bid_price: 1 }] }),
    /The bid must be/,
  );
});

test('a page ends at a byte budget, and the pages together hold every buy', async () => {
  const buyer = buyerOf(server);
  const packages = Array.from({ length: 8 }, () => ({
    ...auction,
    context: { note: 'x'.repeat(50_000) },
  }));
  const ids = [];
  for (let count = 0; count < 5; count++) ids.push((await buyer.buy({ packages })).id);
  for (const selection of [{ status_filter: 'pending_creatives' }, { media_buy_ids: ids }]) {
    const pages = [];
    let cursor;
    do {
      const page = await buyer.list({ ...selection, pagination: { cursor } });
      pages.push(page.media_buys.map((buy) => buy.media_buy_id));
      cursor = page.pagination.cursor;
    } while (cursor);
    assert.deepEqual(
      pages.map((page) => page.length),
      [2, 2, 1],
    );
    assert.deepEqual(pages.flat().sort(), ids.toSorted());
  }
  const grow = async () => {
    for (let count = 0; count < 6; count++) await buyer.update(ids[0], { new_packages: packages });
  };
  await assert.rejects(grow(), /A buy holds at most/);
  await buyer.update(ids[0], { canceled: true });
});

test('neither paused packages nor a push target get past the limits on size', async () => {
  const buyer = buyerOf(server);
  const { id } = await buyer.buy();
  const params = { width: 300, height: 250, note: 'x'.repeat(1_200_000) };
  const grow = () =>
    buyer.update(id, {
      new_packages: [{ ...auction, paused: true, format_kind: 'image', params }],
    });
  await assert.rejects(grow().then(grow), /A buy holds at most/);

  const authentication = { schemes: ['Bearer'], credentials: 'x'.repeat(8000) };
  const push_notification_config = {
    url: 'https://buyer.example/hook',
    operation_id: 'op',
    authentication,
  };
  const { accounts } = await buyer.client.syncAccounts(
    keyed({
      accounts: [settings],
      push_notification_config,
      context: { note: 'x'.repeat(60_000) },
    }),
  );
  assert.match(accounts[0].errors[0].message, /An account holds at most/);
});

test('a package keeps targeting that the seller has stopped offering, and can still change', async () => {
  const buyer = buyerOf(server);
  const { id, packageId } = await buyer.buy({
    packages: [{ ...auction, targeting_overlay: { geo_countries: ['DE'] } }],
  });
  const checkTargeting = () => refuse('UNSUPPORTED_FEATURE', 'No targeting.');
  const later = buyerOf(startSeller({ rules: { checkTargeting } }), buyer);
  const change = (fields) => later.update(id, { packages: [{ package_id: packageId, ...fields }] });
  assert.equal((await change({ paused: true })).revision, 2);
  await assert.rejects(change({ targeting_overlay: { geo_countries: ['FR'] } }), /No targeting/);
});
