import assert from 'node:assert/strict';
import { test } from './harness.js';
import { AdcpError } from 'adcp-codegen/runtime';
import { auction, inDays, keyed, startSeller } from './support.js';
import {
  DE,
  US,
  digestOf,
  idFor,
  larger,
  liveSeller,
  refusal,
  targetingIn,
  totalOf,
  trader,
  usd,
  within,
} from './trader.js';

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
  const { limits } = await import('adcp-codegen/agents/base/limits');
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
