import assert from 'node:assert/strict';
import { test } from './harness.js';
import { eventually, sellerApart } from './outside.js';
import { auction, banner, keyed, reserved, startSeller } from './support.js';
import { existsSync } from 'node:fs';
import { createClient } from '../generated/client.js';
import { US, digestOf, liveSeller, refusal, server, trader } from './trader.js';

test('a listed product is bought, trafficked, controlled, and read with the older tools', async () => {
  const buyer = trader();
  const made = await buyer.purchase({ purchases: [{ ...auction, bidding: { max_bid: 4 } }] });
  const { commercial_terms: terms, terms_digest } = made.accepted_proposal;
  assert.equal(terms_digest, digestOf(terms));

  const [{ package_id }] = made.purchase_bindings;
  const assignment_operations = [{ operation: 'assign', creative_id: 'a', package_id }];
  await buyer.sync([banner('a'), banner('b')], { assignment_operations });
  const replace = { operation: 'replace', creative_id: 'b', replaces_creative_id: 'a', package_id };
  const failing = [replace, { operation: 'assign', creative_id: 'none', package_id }];
  await assert.rejects(
    buyer.sync(undefined, { assignment_operations: failing }),
    refusal('CREATIVE_NOT_FOUND'),
  );
  await buyer.sync(undefined, { assignment_operations: [replace] });

  const controls = { name: 'Spring', total_budget: { amount: 600, currency: 'USD' } };
  await assert.rejects(buyer.control(made, controls), refusal('CONFLICT'));
  await buyer.control(await buyer.read(made.media_buy_id), controls);
  const {
    name,
    status,
    packages: [item],
    accepted_proposal,
  } = await buyer.read(made.media_buy_id);
  assert.deepEqual(
    [name, status, item.budget, item.bidding, item.creative_approvals[0].creative_id],
    ['Spring', 'active', 600, { max_bid: 4 }, 'b'],
  );
  assert.deepEqual(accepted_proposal, made.accepted_proposal);
});

test('a buyer is held only to the offers that it has seen', async () => {
  let floor_price = 2;
  const priceProducts = (products) =>
    products.map((each) => ({
      ...each,
      pricing_options: [{ ...each.pricing_options[0], floor_price }],
    }));
  const buyer = trader(startSeller({ rules: { priceProducts } }));
  const { feed_version } = await buyer.client.listProducts({ account: buyer.account });
  const again = () =>
    buyer.client.listProducts({ account: buyer.account, if_feed_version: feed_version });
  assert.equal((await again()).outcome, 'unchanged');
  const held = await buyer.finalize(await buyer.draft());

  floor_price = 3;
  assert.equal((await again()).outcome, 'listed');
  await assert.rejects(
    buyer.purchase({ feed_version }),
    refusal('INVALID_REQUEST', 'feed_version'),
  );
  const { media_buy_id } = await buyer.accept(held);
  assert.equal((await buyer.read(media_buy_id)).packages[0].bid_price, 2);
});

test('a daily cap reaches an ad server that supports it, and is refused otherwise', async () => {
  const capped = { daily_budget_cap: 50, purchases: [{ ...auction, daily_budget_cap: 20 }] };
  const without = await liveSeller();
  await assert.rejects(
    trader(without.server).purchase(capped),
    refusal('UNSUPPORTED_FEATURE', 'daily_budget_cap'),
  );
  await assert.rejects(
    trader(without.server).order({ packages: capped.purchases }),
    refusal('UNSUPPORTED_FEATURE', 'packages[0].daily_budget_cap'),
  );

  const checked = [];
  const checkOrder = async (order) => void checked.push(order.dailyBudgetCap);
  const { server, orders } = await liveSeller({
    supported: { dailyCaps: true },
    live: { checkOrder },
  });
  const buyer = trader(server);
  const made = await buyer.purchase(capped);
  const order = await eventually(() => orders[0]);
  assert.deepEqual(
    [order.dailyBudgetCap, order.budgetCapTimezone, order.lineItems[0].dailyBudgetCap],
    [50, 'UTC', 20],
  );
  const tighter = await buyer.control(made, { daily_budget_cap: 30 });
  await buyer.control(tighter, { daily_budget_cap: null });
  assert.deepEqual(checked, [50, undefined]);
});

test('what the seller cannot honour is refused by name', async () => {
  const buyer = trader();
  const cases = {
    budget_allocation: {
      budget_allocation: {
        mode: 'seller_optimized',
        optimization_goals: [{ kind: 'metric', metric: 'clicks' }],
      },
      total_budget: { amount: 1000, currency: 'USD' },
    },
    'bidding.cost_per': { bidding: { cost_per: { amount: 1, strength: 'cap' } } },
    'purchases[0].catalog_ids': { purchases: [{ ...auction, catalog_ids: ['c'] }] },
    'purchases[0].targeting_overlay.browser': {
      purchases: [{ ...auction, targeting_overlay: { browser: ['chrome'] } }],
    },
  };
  for (const [field, fields] of Object.entries(cases)) {
    await assert.rejects(buyer.purchase(fields), refusal('UNSUPPORTED_FEATURE', field));
  }
  await assert.rejects(
    buyer.client.listProducts({ criteria: { offer_filters: { min_exposures: 5 } } }),
    refusal('UNSUPPORTED_FEATURE', 'criteria.offer_filters.min_exposures'),
  );
});

test('guaranteed inventory waits for approval whichever tool orders it', async () => {
  const { server, operator } = await sellerApart();
  const buyer = trader(server);
  const held = await buyer.finalize(await buyer.draft({ criteria: { product_ids: ['reserved'] } }));
  for (const { task_id } of [
    await buyer.purchase({ purchases: [reserved] }),
    await buyer.accept(held),
  ]) {
    await operator('approve', task_id);
    const { result } = await buyer.client.getTaskStatus({ task_id, include_result: true });
    assert.equal(result.accepted_proposal.proposal_status, 'accepted');
  }
});

test("an operator's units, and an account in one currency, are accounts of their own", async () => {
  const plain = trader();
  const { media_buy_id } = await plain.purchase();
  const inEuros = trader(server, { id: plain.id, account: { ...plain.account, currency: 'EUR' } });
  const unit = trader(server, {
    id: plain.id,
    account: { ...plain.account, operator_unit: { id: 'emea' } },
  });
  assert.equal(await unit.read(media_buy_id), undefined);
  await assert.rejects(inEuros.purchase(), refusal('INVALID_REQUEST', 'purchases'));
});

const bridged = { skip: !existsSync(new URL('../generated/releases/3.1.ts', import.meta.url)) };

test('a buyer on 3.1 reads and changes a buy that was made under 3.2', bridged, async () => {
  const buyer = trader();
  const { media_buy_id } = await buyer.purchase({
    daily_budget_cap: 50,
    bidding: { automatic: true },
  });
  const pin = { adcp_version: '3.1' };
  const earlier = await buyer.read(media_buy_id, pin);
  assert.deepEqual(
    [earlier.total_budget, earlier.daily_budget_cap, earlier.accepted_proposal],
    [1000, undefined, undefined],
  );
  await buyer.update(media_buy_id, {
    ...pin,
    packages: [{ package_id: earlier.packages[0].package_id, bid_price: 5 }],
  });
  const { daily_budget_cap, packages } = await buyer.read(media_buy_id);
  assert.deepEqual([daily_budget_cap, packages[0].bidding], [50, { bid_amount: 5 }]);
});

test(
  "a 3.1 buyer's subscription that 3.2 cannot express fails that account alone",
  bridged,
  async () => {
    const { account } = trader();
    const subscriber = {
      subscriber_id: 's',
      url: 'http://127.0.0.1:9/',
      active: false,
      event_types: ['product.priced', 'final', 'delayed'],
    };
    const entry = { ...account, billing: 'operator' };
    const client = createClient({ server, caller: { id: 'earlier' }, checkRequests: false });
    const request = {
      adcp_version: '3.1',
      accounts: [{ ...entry, notification_configs: [subscriber] }, entry],
    };
    const [failed, other] = (await client.syncAccounts(keyed(request))).accounts;
    assert.deepEqual(
      [failed.errors[0].field, other.errors],
      ['notification_configs[0].event_types[1]', undefined],
    );
  },
);

test('the simulator keeps to a daily cap', async (t) => {
  const buyer = trader((await sellerApart()).server);
  await buyer.sync([banner('a')]);
  const item = { ...auction, creative_assignments: [{ creative_id: 'a' }] };
  const { id } = await buyer.buy({
    daily_budget_cap: 30,
    packages: [item, { ...item, daily_budget_cap: 5 }],
  });
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 2 * 86_400_000 });
  const { media_buy_deliveries } = await buyer.client.getMediaBuyDelivery({ media_buy_ids: [id] });
  const [{ totals, by_package }] = media_buy_deliveries;
  assert.equal(Math.round(totals.spend), 60);
  assert.ok(by_package[1].spend <= 10);
});

test(
  'the test controller can force a rejection, and needs no account only in 3.0',
  bridged,
  async () => {
    const sandbox = startSeller({ sandbox: true });
    const buyer = trader(sandbox);
    const control = async (request) =>
      (await sandbox.call({ tool: 'comply_test_controller', input: request, caller: buyer })).value;
    const force = {
      scenario: 'force_get_products_arm',
      params: { arm: 'rejected', reason: 'Too small.' },
    };
    assert.equal((await control(force)).error, 'FORBIDDEN');
    assert.equal((await control({ ...force, adcp_version: '3.0' })).success, true);
    const search = { account: buyer.account, buying_mode: 'brief', brief: 'Banners' };
    const { status, reason } = (
      await sandbox.call({ tool: 'get_products', input: search, caller: buyer })
    ).value;
    assert.deepEqual([status, reason], ['rejected', 'Too small.']);
  },
);

test(
  'an earlier buyer sees the bid of a policy, and is told that a search ignored targeting',
  bridged,
  async () => {
    const buyer = trader();
    const bidding = { max_bid: 7 };
    for (const fields of [{ bidding }, { purchases: [{ ...auction, bidding }] }]) {
      const { media_buy_id } = await buyer.purchase(fields);
      for (const [adcp_version, paused] of [
        ['3.0', true],
        ['3.1', false],
      ]) {
        const [{ package_id, bid_price }] = (await buyer.read(media_buy_id, { adcp_version }))
          .packages;
        const input = keyed({
          adcp_version,
          account: buyer.account,
          media_buy_id,
          packages: [{ package_id, paused }],
        });
        const { affected_packages } = (
          await server.call({ tool: 'update_media_buy', input, caller: buyer })
        ).value;
        assert.deepEqual([bid_price, affected_packages[0].bid_price], [7, 7]);
      }
    }
    for (const pin of [{ adcp_version: '3.1' }, { adcp_major_version: 3 }]) {
      const input = { ...pin, buying_mode: 'brief', brief: 'Banners', targeting_overlay: US };
      const { errors } = (await server.call({ tool: 'get_products', input, caller: buyer })).value;
      assert.deepEqual(
        errors.map(({ code, field }) => [code, field]),
        [['UNSUPPORTED_FEATURE', 'targeting_overlay']],
      );
    }
  },
);
