import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { AdcpError } from 'adcp-codegen/runtime';
import canonicalize from 'canonicalize';
import { eventually, sellerApart } from './outside.js';
import { auction, banner, buyerOf, inDays, keyed, reserved, startSeller } from './support.js';
import { existsSync } from 'node:fs';
import { coreRules } from '../generated/seller/index.js';
import { createClient } from '../generated/client.js';

const server = startSeller();
const refusal = (code, field?) => (error) => {
  assert.deepEqual([error.code, field && error.field], [code, field], error.message);
  return true;
};
const digestOf = (terms) =>
  `sha256:${createHash('sha256').update(canonicalize(terms)).digest('base64url')}`;

function trader(on = server, options?) {
  const buyer = buyerOf(on, options);
  const { client, account } = buyer;
  const refine = async (proposal_id, fields) =>
    (
      await client.refineProposals(
        keyed({ refinements: [{ proposal_id, action: 'revise', ...fields }] }),
      )
    ).results[0];
  const finalize = async (draft) =>
    (await refine(draft.proposal_id, { action: 'finalize' })).proposal;
  const accept = ({ proposal_id, terms_digest }, fields?) =>
    client.acceptProposal(
      keyed({ account, proposal_id, proposal_terms_digest: terms_digest, ...fields }),
    );
  return {
    ...buyer,
    refine,
    finalize,
    accept,
    async purchase(fields = {}) {
      const { feed_version } = await client.listProducts({ account });
      const flight = { start_time: 'asap', end_time: inDays(10) };
      return client.buyProducts(
        keyed({ account, feed_version, purchases: [auction], ...flight, ...fields }),
      );
    },
    control: ({ media_buy_id, revision }, fields) =>
      client.controlMediaBuy(keyed({ account, media_buy_id, revision, ...fields })),
    async draft(fields = {}) {
      const request = {
        account,
        brief: 'Spend USD 4,000.',
        criteria: { product_ids: ['open'] },
        ...fields,
      };
      return (await client.requestProposals(keyed(request))).proposals[0];
    },
  };
}

async function liveSeller(changes = {}) {
  const orders = [];
  const live = {
    putOrder: async (order) => void orders.push(order),
    report: async () => [],
    ...changes.live,
  };
  return { ...(await sellerApart({ ...changes, live })), orders };
}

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

test('a revision meets its constraints, or says which it does not', async () => {
  const buyer = trader();
  const draft = await buyer.draft();
  assert.deepEqual(draft.commercial_terms.total_budget, { amount: 4000, currency: 'USD' });

  const both = { product_changes: { reserved: 'include' } };
  const end_no_earlier_than = inDays(90);
  const constraints = {
    total_budget: { max: 3000, currency: 'USD' },
    flight: { end_no_earlier_than },
  };
  const revised = await buyer.refine(draft.proposal_id, { ...both, constraints });
  const [{ commercial_terms: terms, terms_digest }] = revised.proposals;
  assert.deepEqual(
    [revised.outcome, terms.total_budget.amount, terms.purchases.length, terms.end_time],
    ['revised', 3000, 2, end_no_earlier_than],
  );
  assert.equal(terms_digest, digestOf(terms));

  const tight = await buyer.refine(draft.proposal_id, {
    ...both,
    constraints: { total_budget: { max: 100, currency: 'USD' } },
  });
  assert.deepEqual([tight.outcome, tight.unsatisfied_constraints], ['partial', ['total_budget']]);
  const firm = await buyer.refine(draft.proposal_id, {
    product_changes: { reserved: 'include', open: 'omit' },
    constraints: { impressions: { min: 500_000 }, cpm: { max: 20, currency: 'USD' } },
  });
  assert.equal(firm.outcome, 'revised');
  assert.equal(
    (await buyer.refine(draft.proposal_id, { ask: 'Cheaper.' })).reason_code,
    'uninterpreted',
  );

  const open = await buyer.refine(draft.proposal_id, { criteria: { product_ids: ['expired'] } });
  assert.equal(open.outcome, 'unable');
  const small = await buyer.draft({ criteria: undefined, brief: 'Banners for $500' });
  const choice = await buyer.refine(small.proposal_id, { alternatives: { count: 3 } });
  const mixes = choice.proposals.map((each) =>
    each.commercial_terms.purchases.map((item) => item.product_id),
  );
  assert.deepEqual(
    [choice.reason_code, mixes],
    ['alternatives_unavailable', [['open'], ['reserved']]],
  );
});

test('a proposal is accepted once, when committed, and only by its own account', async () => {
  const buyer = trader();
  const draft = await buyer.draft();
  await assert.rejects(buyer.accept(draft), refusal('PROPOSAL_NOT_COMMITTED'));
  const held = await buyer.finalize(draft);
  await assert.rejects(buyer.finalize(draft), refusal('INVALID_STATE'));
  await assert.rejects(trader().accept(held), refusal('PROPOSAL_NOT_FOUND'));
  await assert.rejects(
    trader().refine(held.proposal_id, { ask: 'Mine.' }),
    refusal('PROPOSAL_NOT_FOUND'),
  );
  await assert.rejects(
    buyer.accept(held, { account: { ...buyer.account, operator: 'other.example' } }),
    refusal('PROPOSAL_NOT_FOUND'),
  );
  await assert.rejects(
    buyer.accept({ ...held, terms_digest: digestOf({}) }),
    refusal('INVALID_REQUEST', 'proposal_terms_digest'),
  );

  const replica = trader(startSeller(), { id: buyer.id });
  const outcomes = await Promise.allSettled([buyer.accept(held), replica.accept(held)]);
  assert.deepEqual(outcomes.map((each) => each.value?.status ?? each.reason.code).sort(), [
    'INVALID_STATE',
    'completed',
  ]);
  assert.equal((await buyer.list({ status_filter: 'pending_creatives' })).media_buys.length, 1);
});

test('create_media_buy takes a proposal that was made for a brand alone', async () => {
  const buyer = trader();
  const { proposal_id, commercial_terms } = await buyer.finalize(
    await buyer.draft({ account: undefined, brand: buyer.account.brand }),
  );
  const { total_budget, end_time } = commercial_terms;
  const order = { proposal_id, total_budget, end_time, packages: undefined };
  await assert.rejects(
    buyer.order({ ...order, end_time: inDays(99) }),
    refusal('TERMS_REJECTED', 'end_time'),
  );
  const made = await buyer.buy(order);
  assert.deepEqual([made.proposal_id, made.total_budget], [proposal_id, 4000]);
});

test('a buy is amended, and then canceled, through proposals', async () => {
  const buyer = trader();
  const made = await buyer.purchase();
  const end = inDays(40);
  const first = await buyer.refine(made.accepted_proposal.proposal_id, {
    constraints: { flight: { end_no_earlier_than: end } },
  });
  const second = await buyer.refine(first.proposals[0].proposal_id, {
    constraints: { total_budget: { min: 1500, currency: 'USD' } },
  });
  const amended = await buyer.accept(await buyer.finalize(second.proposals[0]));
  const read = await buyer.read(made.media_buy_id);
  assert.deepEqual(
    [read.end_time, read.total_budget, read.accepted_proposal_id],
    [end, 1500, amended.accepted_proposal.proposal_id],
  );
  await assert.rejects(
    buyer.refine(made.accepted_proposal.proposal_id, { ask: 'More.' }),
    refusal('INVALID_STATE'),
  );

  const cancellation = async () =>
    buyer.finalize(
      (await buyer.refine(read.accepted_proposal_id, { change_kind: 'cancellation', ask: 'Done.' }))
        .proposals[0],
    );
  const stale = await cancellation();
  await buyer.control(read, { paused: true });
  await assert.rejects(buyer.accept(stale), refusal('CONFLICT'));
  assert.equal((await buyer.accept(await cancellation())).media_buy_status, 'canceled');
});

test('guaranteed inventory waits for approval whichever tool orders it, and cannot be amended upward', async () => {
  const { server, operator } = await sellerApart();
  const buyer = trader(server);
  const held = await buyer.finalize(await buyer.draft({ criteria: { product_ids: ['reserved'] } }));
  for (const { task_id } of [
    await buyer.purchase({ purchases: [reserved] }),
    await buyer.accept(held),
  ]) {
    await operator('approve', task_id);
    const { result } = await buyer.client.getTaskStatus({ task_id, include_result: true });
    const more = { constraints: { total_budget: { min: 9000, currency: 'USD' } } };
    assert.equal(
      (await buyer.refine(result.accepted_proposal.proposal_id, more)).outcome,
      'unable',
    );
  }
});

test('a batch is not finalized if the ad server would not take one of its proposals', async () => {
  async function checkOrder({ lineItems }) {
    if (lineItems[0].package.product_id === 'reserved')
      throw new AdcpError('PRODUCT_UNAVAILABLE', 'Sold out.');
  }
  const buyer = trader((await liveSeller({ live: { checkOrder } })).server);
  const drafts = [
    await buyer.draft(),
    await buyer.draft({ criteria: { product_ids: ['reserved'] } }),
  ];
  const refinements = drafts.map(({ proposal_id }) => ({ proposal_id, action: 'finalize' }));
  const { results } = await buyer.client.refineProposals(keyed({ refinements }));
  assert.deepEqual(
    results.map((each) => each.reason_code),
    ['batch_aborted', 'hold_unavailable'],
  );
  assert.equal((await buyer.finalize(drafts[0])).proposal_status, 'committed');
});

test("a caller's oldest drafts are forgotten, and its holds are not", async (t) => {
  const { limits } = await import('../generated/seller/base/limits.js');
  const usual = { ...limits };
  t.after(() => Object.assign(limits, usual));
  Object.assign(limits, { maxProposals: 2, maxHolds: 1 });
  const buyer = trader();
  const oldest = await buyer.draft();
  const held = await buyer.finalize(oldest);
  const [, newest] = [await buyer.draft(), await buyer.draft()];
  assert.equal(
    (await buyer.refine(newest.proposal_id, { action: 'finalize' })).reason_code,
    'hold_unavailable',
  );
  await assert.rejects(
    buyer.refine(oldest.proposal_id, { ask: 'Again.' }),
    refusal('PROPOSAL_NOT_FOUND'),
  );
  assert.equal((await buyer.accept(held)).status, 'completed');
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

const [US, DE] = ['US', 'DE'].map((code) => ({ geo_countries: [code] }));
const usd = (bounds) => ({ ...bounds, currency: 'USD' });
const within = (bounds) => ({ offer_filters: { budget_range: usd(bounds) } });
const totalOf = (proposal) => proposal.commercial_terms.total_budget.amount;
const targetingIn = ({ proposals }) =>
  proposals[0].commercial_terms.purchases.map((each) => each.targeting_overlay);

async function idFor({ client }, id, targeting_overlay) {
  const criteria = { product_ids: [id], targeting_overlay };
  return (await client.listProducts({ criteria })).products[0].product_id;
}

/** A seller with a second product of each kind. An amendment can add `other`, as it needs no approval. */
const larger = startSeller({
  rules: {
    priceProducts: (products) => [
      ...products,
      { ...products.find((each) => each.product_id === 'open'), product_id: 'other' },
      { ...products.find((each) => each.product_id === 'reserved'), product_id: 'booked' },
    ],
  },
});

test("a proposal keeps its ids' targeting through revisions and amendments", async () => {
  const buyer = trader(larger);
  const [inUs, inDe] = [await idFor(buyer, 'open', US), await idFor(buyer, 'other', DE)];
  for (const product_ids of [
    [inUs, inDe],
    [inUs, 'other'],
  ]) {
    await assert.rejects(
      buyer.draft({ criteria: { product_ids } }),
      refusal('INVALID_REQUEST', 'criteria.product_ids'),
    );
  }
  const draft = await buyer.draft({ criteria: { product_ids: [inUs] } });
  const revise = (fields) => buyer.refine(draft.proposal_id, fields);
  assert.deepEqual(
    targetingIn(await revise({ constraints: { total_budget: usd({ min: 5000 }) } })),
    [US],
  );
  assert.deepEqual(targetingIn(await revise({ criteria: { product_ids: ['other'] } })), [US]);
  assert.deepEqual(targetingIn(await revise({ criteria: { product_ids: [inDe] } })), [DE]);
  assert.equal((await revise({ product_changes: { [inDe]: 'include' } })).outcome, 'unable');

  const add = ({ accepted_proposal }) =>
    buyer.refine(accepted_proposal.proposal_id, { product_changes: { other: 'include' } });
  assert.deepEqual(targetingIn(await add(await buyer.accept(await buyer.finalize(draft)))), [
    US,
    US,
  ]);
  const purchases = [US, DE].map((targeting_overlay) => ({ ...auction, targeting_overlay }));
  assert.equal((await add(await buyer.purchase({ purchases }))).outcome, 'unable');
});

test("a brief's sum counts only in the proposal's currency", async () => {
  const criteria = { product_ids: ['open'], ...within({ min: 1 }) };
  const totalFor = async (brief) => totalOf(await trader().draft({ brief, criteria }));
  assert.equal(await totalFor('JPY 5,000,000 of banners'), await totalFor('Banners'));
  assert.equal(await totalFor('$7K of banners'), 7000);
});

test('no draft, revision or amendment breaks its criteria', async () => {
  const buyer = trader(larger);
  const both = { product_ids: ['booked', 'reserved'] };
  const least = totalOf(await buyer.draft({ brief: '$1', criteria: both }));
  const criteria = { ...both, ...within({ max: least - 1 }) };
  const request = keyed({ account: buyer.account, brief: 'Banners', criteria });
  assert.equal((await buyer.client.requestProposals(request)).outcome, 'rejected');

  const draft = await buyer.draft();
  assert.equal((await buyer.refine(draft.proposal_id, { criteria })).outcome, 'unable');
  const { accepted_proposal: accepted } = await buyer.accept(await buyer.finalize(draft));
  for (const { proposal_id } of [draft, accepted]) {
    const cut = await buyer.refine(proposal_id, { criteria: within({ max: 1000 }) });
    assert.deepEqual([cut.outcome, totalOf(cut.proposals[0])], ['revised', 1000]);
    const more = await buyer.refine(cut.proposals[0].proposal_id, {
      constraints: { total_budget: usd({ min: 2000 }) },
    });
    assert.deepEqual([more.outcome, totalOf(more.proposals[0])], ['partial', 1000]);
  }

  const amend = (fields) => buyer.refine(accepted.proposal_id, fields);
  for (const criteria of [{ product_ids: ['other'] }, { offer_filters: { channels: ['radio'] } }])
    assert.equal((await amend({ criteria })).outcome, 'unable');
  const swap = await amend({
    criteria: { product_ids: ['other'] },
    product_changes: { open: 'omit' },
  });
  assert.deepEqual(
    swap.proposals[0].commercial_terms.purchases.map((each) => each.product_id),
    ['other'],
  );
});

test("going beyond the seller's proposal takes a new one", async () => {
  const buyer = trader();
  const draft = await buyer.draft({ criteria: { product_ids: ['open'], targeting_overlay: US } });
  const made = await buyer.accept(await buyer.finalize(draft));
  const [{ package_id }] = made.purchase_bindings;
  const change = (fields) => ({ packages: [{ package_id, ...fields }] });
  const requote = refusal('REQUOTE_REQUIRED');
  for (const fields of [
    change({ budget: 4001 }),
    change({ targeting_overlay: DE }),
    { total_budget: usd({ amount: 4001 }) },
  ]) {
    await assert.rejects(buyer.control(made, fields), requote);
    await assert.rejects(buyer.update(made.media_buy_id, fields), requote);
  }
  await assert.rejects(
    buyer.update(made.media_buy_id, { ...change({ budget: 3000 }), new_packages: [auction] }),
    requote,
  );
  assert.equal(
    made.available_actions.find((each) => each.action === 'increase_budget').task,
    'refine_proposals',
  );

  const cut = await buyer.control(made, change({ budget: 3000, targeting_overlay: US }));
  await buyer.control(cut, change({ budget: 4000 }));
  const { proposals } = await buyer.refine(made.accepted_proposal.proposal_id, {
    criteria: { targeting_overlay: DE, ...within({ min: 9000 }) },
  });
  await buyer.accept(await buyer.finalize(proposals[0]));
  const [item] = (await buyer.read(made.media_buy_id)).packages;
  assert.deepEqual([item.budget, item.targeting_overlay], [9000, DE]);

  const direct = await buyer.control(await buyer.purchase(), {
    total_budget: usd({ amount: 9000 }),
  });
  assert.equal(direct.status, 'completed');
});

test('a proposal for one brand of a house is not for another', async () => {
  const buyer = trader();
  const [own, other] = ['a', 'b'].map((brand_id) => ({ ...buyer.account.brand, brand_id }));
  const accountOf = (brand) => ({ account: { ...buyer.account, brand } });
  const held = await buyer.finalize(await buyer.draft({ account: undefined, brand: own }));
  await assert.rejects(buyer.accept(held, accountOf(other)), refusal('PROPOSAL_NOT_FOUND'));
  const { total_budget, end_time } = held.commercial_terms;
  const order = {
    ...accountOf(own),
    proposal_id: held.proposal_id,
    total_budget,
    end_time,
    packages: undefined,
  };
  await assert.rejects(buyer.order({ ...order, brand: other }), refusal('TERMS_REJECTED', 'brand'));
  await buyer.buy({ ...order, brand: own });
});

test('only the whole feed is answered as unchanged', async () => {
  const { client } = trader();
  const { feed_version, next_cursor } = await client.listProducts({ max_results: 1 });
  for (const fields of [{ criteria: { product_ids: ['reserved'] } }, { cursor: next_cursor }]) {
    const { outcome } = await client.listProducts({ ...fields, if_feed_version: feed_version });
    assert.equal(outcome, 'listed');
  }
});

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
