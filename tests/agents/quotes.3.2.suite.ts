import assert from 'node:assert/strict';
import { refuse } from 'adcp-codegen/agents/base/errors';
import { approve } from 'adcp-codegen/agents/buys/approvals';
import { readBuy } from 'adcp-codegen/agents/buys/store';
import { test } from './harness.js';
import { day, during, item, market, price, refused, resize } from './market.js';
import { movableClock, row } from './real-seller.js';
import { banner, keyed } from './support.js';
import { trader, usd } from './trader.js';

const of = (...product_ids) => ({ brief: 'Spend USD 10,000.', criteria: { product_ids } });
const finalizing = (buyer, { proposal_id }) => buyer.refine(proposal_id, { action: 'finalize' });

async function accepted(buyer, fields) {
  const reply = await buyer.accept(await buyer.finalize(await buyer.draft(fields)));
  return { ...reply, id: reply.media_buy_id, proposalId: reply.accepted_proposal.proposal_id };
}

test('a finalized proposal holds its inventory and credit until it is accepted or declined', async () => {
  const { server, credit } = await market({ solo: { exclusivity: 'exclusive' }, plain: {} });
  const [acme, rival] = [trader(server), trader(server)];
  const order = { packages: [item('solo', 100)] };
  await credit(acme, '10000', 'USD');
  const [spare, late] = [await acme.draft(of('plain')), await rival.draft(of('solo'))];
  const declined = await acme.finalize(await acme.draft(of('solo')));
  await refused(rival.buy(order), 'PRODUCT_UNAVAILABLE');
  assert.equal((await finalizing(rival, late)).reason_code, 'hold_unavailable');
  assert.match((await finalizing(acme, spare)).reason, /credit limit/);

  const declines = [{ proposal_id: declined.proposal_id, reason: 'price' }];
  await acme.client.declineProposals(keyed({ declines }));
  assert.equal((await accepted(acme, of('solo'))).status, 'completed');
  await refused(rival.buy(order), 'PRODUCT_UNAVAILABLE');
});

test('counted impressions are held only until an hour after they were to begin', async (t) => {
  const moveTo = movableClock(t);
  const inventory = { video: { impressions_per_day: 100_000 } };
  const { server } = await market({ video: {}, plain: {} }, { inventory });
  const acme = trader(server);
  const held = async (id) => acme.finalize(await acme.draft(of(id)));
  const [prompt, late, uncounted] = [await held('video'), await held('video'), await held('plain')];
  const minutesOn = (minutes) => moveTo(Date.now() + minutes * 60_000);
  minutesOn(59);
  await acme.accept(prompt);
  minutesOn(61);
  await refused(acme.accept(late), 'PROPOSAL_EXPIRED');
  await acme.accept(uncounted);
});

test('drafts that are finalized together are all held, or none is', async () => {
  const { server } = await market({ solo: { exclusivity: 'exclusive' } });
  const acme = trader(server);
  const drafts = [await acme.draft(of('solo')), await acme.draft(of('solo'))];
  const refinements = drafts.map(({ proposal_id }) => ({ proposal_id, action: 'finalize' }));
  const { results } = await acme.client.refineProposals(keyed({ refinements }));
  assert.deepEqual(
    results.map((each) => each.reason_code),
    ['batch_aborted', 'hold_unavailable'],
  );
  assert.equal((await finalizing(acme, drafts[1])).outcome, 'finalized');
});

test('an accepted total counts what canceled packages spent, and the flight is part of the quote', async () => {
  let report = async () => [];
  const live = { putOrder: async () => {}, report: () => report() };
  const { server, landed } = await market({ one: {}, two: {} }, { live });
  const acme = trader(server);
  const buy = await accepted(acme, of('one', 'two'));
  const served = { creative_assignments: [{ creative_id: 'a' }] };
  await acme.sync([banner('a')]);
  await acme.update(buy.id, resize(buy, served, served));
  const moveAll = resize(buy, { canceled: true }, 10_000);
  await refused(acme.update(buy.id, { end_time: '2099-01-01T00:00:00Z' }), 'REQUOTE_REQUIRED');

  report = () => Promise.reject(new Error('Down.'));
  await refused(acme.update(buy.id, moveAll), 'INVALID_STATE');
  report = async () => [row(`${buy.id}_1`, 400_000, 4000)];
  await refused(acme.update(buy.id, moveAll), 'REQUOTE_REQUIRED');
  // However fresh the figures, the first package spends on until the ad server has its cut.
  await refused(acme.update(buy.id, resize(buy, 4000, 6000)), 'INVALID_STATE');
  await acme.update(buy.id, resize(buy, { canceled: true }));
  const second = (budget) =>
    acme.update(buy.id, { packages: [{ package_id: `${buy.id}_2`, budget }] });
  await landed();
  await refused(second(6000.01), 'REQUOTE_REQUIRED');
  await second(6000);
});

test("an old draft and a requote get today's price, and a finalized one keeps its own", async () => {
  const shelf = { plain: price({ fixed_price: 6 }) };
  const acme = trader((await market(shelf)).server);
  const buy = await accepted(acme, of('plain'));
  const draft = await acme.draft(of('plain'));
  const held = await acme.finalize(await acme.draft(of('plain')));
  shelf.plain = price({ fixed_price: 60 });
  assert.match((await finalizing(acme, draft)).reason, /has changed since the draft/);
  const ratesOf = ({ commercial_terms: { purchases } }) =>
    purchases.map(({ budget, pricing }) => [budget, pricing.fixed_price]);
  assert.deepEqual(ratesOf((await acme.accept(held)).accepted_proposal), [[10_000, 6]]);

  const constraints = {
    total_budget: usd({ min: 1_000_000 }),
    flight: { end_no_earlier_than: day(900) },
  };
  const [amendment] = (await acme.refine(buy.proposalId, { constraints })).proposals;
  const { accepted_proposal } = await acme.accept(await acme.finalize(amendment));
  assert.deepEqual(ratesOf(accepted_proposal), [
    [10_000, 6],
    [990_000, 60],
  ]);
  assert.ok(accepted_proposal.commercial_terms.purchases[0].end_time < day(32));
});

test('an amendment and a control that take more of a guarantee wait for approval', async () => {
  const cancellation_policy = {
    notice_period: { interval: 30, unit: 'days' },
    cancellation_fee: { type: 'fixed_fee', amount: 250 },
  };
  const { server, seller } = await market({
    home: { delivery_type: 'guaranteed', cancellation_policy },
  });
  const acme = trader(server);
  async function approved({ task_id }) {
    await approve(seller, task_id);
    return (await acme.client.getTaskStatus({ task_id, include_result: true })).result;
  }
  const direct = await approved(await acme.purchase({ purchases: [item('home', 100)] }));
  const raised = await approved(await acme.control(direct, { total_budget: usd({ amount: 200 }) }));
  assert.equal(raised.revision, 2);

  const amend = async ({ accepted_proposal }, fields) =>
    (await acme.refine(accepted_proposal.proposal_id, fields)).proposals[0];
  const more = await amend(direct, { constraints: { total_budget: usd({ min: 9000 }) } });
  const amended = await approved(await acme.accept(await acme.finalize(more)));
  assert.equal((await acme.read(direct.media_buy_id)).total_budget, 9000);
  const ending = await amend(amended, { change_kind: 'cancellation' });
  assert.deepEqual(ending.commercial_terms.cancellation_terms.fee, usd({ amount: 250 }));
});

test('a total is split in whole yen, and a price by time is drafted for the whole flight', async () => {
  const byDay = price({
    pricing_model: 'time',
    fixed_price: 500,
    parameters: { time_unit: 'day' },
  });
  const { server } = await market({ yen: price({ currency: 'JPY', fixed_price: 900 }), byDay });
  const acme = trader(server);
  const buy = await acme.buy({ packages: [1, 2, 3].map(() => item('yen', 1000)) });
  const total = (amount) => acme.update(buy.id, { total_budget: { amount, currency: 'JPY' } });
  await refused(total(1e308), 'INVALID_REQUEST');
  const { affected_packages } = await total(10_000);
  assert.deepEqual(
    affected_packages.map((each) => each.budget),
    [3334, 3333, 3333],
  );
  assert.equal((await acme.draft(of('byDay'))).commercial_terms.total_budget.amount, 15_000);
});

test('an accepted cancellation costs no more than its terms say', async (t) => {
  const moveTo = movableClock(t);
  const cancellation_policy = {
    notice_period: { interval: 30, unit: 'days' },
    cancellation_fee: { type: 'full_commitment' },
  };
  const shelf = { home: { delivery_type: 'guaranteed', cancellation_policy } };
  const { server } = await market(shelf, { rules: { needsApproval: () => false } });
  const acme = trader(server);
  const buy = await acme.purchase({ ...during(32, 40), purchases: [item('home', 5000)] });
  const ending = async () =>
    (await acme.refine(buy.accepted_proposal.proposal_id, { change_kind: 'cancellation' }))
      .proposals[0];
  const free = await ending();
  assert.equal(free.commercial_terms.cancellation_terms.fee, undefined);
  moveTo(day(3));
  await refused(acme.accept(await acme.finalize(free)), 'REQUOTE_REQUIRED');
  const { ext } = await acme.accept(await acme.finalize(await ending()));
  assert.deepEqual(ext.cancellation_fee, usd({ amount: 5000 }));
});

test("a refused change of the caps' time zone is undone", async () => {
  const putOrder = async ({ budgetCapTimezone: zone }) =>
    zone === 'UTC' || refuse('POLICY_VIOLATION', 'No.');
  const live = { putOrder, report: async () => [] };
  const { server, landed } = await market({ plain: {} }, { live, supported: { dailyCaps: true } });
  const acme = trader(server);
  const buy = await acme.purchase({ purchases: [item('plain', 100)], daily_budget_cap: 20 });
  await landed();
  await acme.control(buy, { budget_cap_timezone: 'Asia/Tokyo' });
  await landed();
  assert.equal((await acme.read(buy.media_buy_id)).budget_cap_timezone, 'UTC');
});

test("a refused amendment's PO number is undone", async () => {
  const putOrder = async ({ poNumber }) => poNumber === 'A' || refuse('POLICY_VIOLATION', 'No.');
  const { server, seller, landed } = await market(
    { plain: {} },
    { live: { putOrder, report: async () => [] } },
  );
  const acme = trader(server);
  const buy = await acme.purchase({ purchases: [item('plain', 100)], purchase_order_ref: 'A' });
  await landed();
  const { proposals } = await acme.refine(buy.accepted_proposal.proposal_id, {
    constraints: { total_budget: usd({ min: 200, max: 200 }) },
  });
  await acme.accept(await acme.finalize(proposals[0]), { purchase_order_ref: 'B' });
  await landed();
  const stored = await readBuy(seller, { callerId: acme.id, mediaBuyId: buy.media_buy_id });
  assert.deepEqual([stored.poNumber, stored.revision], ['A', 3]);
});

test('an amendment that has lapsed holds nothing', async () => {
  const { server, credit } = await market({ plain: {} });
  const acme = trader(server);
  await credit(acme, '1000', 'USD');
  const buy = await acme.purchase({ purchases: [item('plain', 100)] });
  const constraints = { total_budget: usd({ min: 1000 }) };
  const { proposals } = await acme.refine(buy.accepted_proposal.proposal_id, { constraints });
  const held = await acme.finalize(proposals[0]);
  const another = () => acme.buy({ packages: [item('plain', 900)] });
  await refused(another(), 'BUDGET_EXCEEDED');
  await acme.control(buy, { paused: true });
  await refused(acme.accept(held), 'CONFLICT');
  await another();
});
