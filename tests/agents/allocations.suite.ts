import assert from 'node:assert/strict';
import { test } from './harness.js';
import { sellerApart } from './outside.js';
import { buyerOf, inDays, startSeller } from './support.js';

const specialisms = ['sales-proposal-mode'];
const shares = ({ allocations }) =>
  allocations.map((each) => [each.product_id, each.allocation_percentage]);

function plannerOf(server, options) {
  const buyer = buyerOf(server, options);
  const { client, account } = buyer;
  const refine = (...entries) =>
    client.getProducts({ account, buying_mode: 'refine', refine: entries });
  const on = ({ proposal_id }, fields) => ({ scope: 'proposal', proposal_id, ...fields });
  return {
    ...buyer,
    refine,
    on,
    async draft(brief = 'Banners for USD 9,000') {
      return (await client.getProducts({ account, buying_mode: 'brief', brief })).proposals[0];
    },
    finalize: (proposal) => refine(on(proposal, { action: 'finalize' })),
    take: ({ proposal_id }, amount, fields) =>
      buyer.buy({
        packages: undefined,
        proposal_id,
        total_budget: { amount, currency: 'USD' },
        ...fields,
      }),
  };
}

/** Sells both products at once, at a price that the test can move. */
function movablePrices(extra = {}) {
  const price = { fixed: 20 };
  const priced = (product) =>
    product.product_id === 'reserved'
      ? {
          ...product,
          ...extra,
          pricing_options: [{ ...product.pricing_options[0], fixed_price: price.fixed }],
        }
      : product;
  return { price, rules: { priceProducts: (all) => all.map(priced), needsApproval: () => false } };
}

test('get_products drafts a proposal only for a seller that claims it, and a known buyer', async () => {
  const search = { buying_mode: 'brief', brief: 'Banners' };
  const plain = buyerOf(startSeller());
  assert.equal(
    (await plain.client.getProducts({ ...search, account: plain.account })).proposals,
    undefined,
  );
  assert.equal(
    (await plain.client.getAdcpCapabilities({})).media_buy.supports_proposals,
    undefined,
  );

  const { client, account } = buyerOf(startSeller({ specialisms }));
  assert.equal((await client.getAdcpCapabilities({})).media_buy.supports_proposals, true);
  assert.equal((await client.getProducts(search)).proposals, undefined);
  const { proposals, cache_scope } = await client.getProducts({ ...search, account });
  assert.deepEqual([proposals[0].proposal_status, cache_scope], ['draft', 'account']);
  assert.equal(
    shares(proposals[0]).reduce((sum, [, share]) => sum + share * 100, 0),
    10_000,
  );
});

test('a proposal of get_products keeps its id through refining and finalizing, and is bought once', async () => {
  const { draft, refine, on, finalize, take } = plannerOf(
    startSeller({ specialisms, ...movablePrices() }),
  );
  const first = await draft();
  await assert.rejects(take(first, 9000), { code: 'PROPOSAL_NOT_COMMITTED' });
  const omit = { scope: 'product', product_id: 'open', action: 'omit' };
  const {
    proposals: [refined],
    refinement_applied,
  } = await refine(omit, on(first, { ask: 'Make it USD 6,000' }));
  assert.deepEqual(
    [refined.proposal_id, shares(refined)],
    [first.proposal_id, [['reserved', 100]]],
  );
  assert.equal(refined.total_budget_guidance.recommended, 6000);
  assert.deepEqual(
    refinement_applied.map(({ status }) => status),
    ['applied', 'partial'],
  );

  await assert.rejects(refine(on(first, { action: 'finalize' }), omit), {
    code: 'INVALID_REQUEST',
  });
  const [held] = (await finalize(first)).proposals;
  assert.deepEqual([held.proposal_id, held.proposal_status], [first.proposal_id, 'committed']);
  assert.deepEqual((await finalize(first)).proposals, [held]);
  assert.deepEqual((await refine(on(first, { ask: 'USD 3,000' }))).proposals, [held]);

  const signed = (io_id) => ({
    io_acceptance: { io_id, accepted_at: inDays(0), signatory: 'Buyer' },
  });
  await assert.rejects(take(held, 6000, signed('other')), { code: 'INVALID_REQUEST' });
  const { packages } = await take(held, 5000, signed(held.insertion_order.io_id));
  assert.deepEqual([packages[0].budget, packages[0].impressions], [5000, 250_000]);
  await assert.rejects(take(held, 5000), { code: 'INVALID_STATE' });
});

test("a finalized allocation fixes its price for its own total and flight, and is its buyer's alone", async () => {
  const { price, rules } = movablePrices();
  const server = startSeller({ specialisms, rules });
  const { draft, finalize, take, read } = plannerOf(server);
  const [stale, first] = [await draft(), await draft()];
  await finalize(first);
  price.fixed = 40;
  assert.equal((await finalize(stale)).refinement_applied[0].status, 'unable');
  await assert.rejects(take(first, 9001), { code: 'REQUOTE_REQUIRED' });
  await assert.rejects(take(first, 9000, { end_time: inDays(90) }), { code: 'REQUOTE_REQUIRED' });
  await assert.rejects(plannerOf(server).take(first, 9000), { code: 'PROPOSAL_NOT_FOUND' });

  const { packages } = await read((await take(first, 9000)).id);
  const { budget, impressions } = packages.find((each) => each.product_id === 'reserved');
  assert.equal(impressions, Math.floor((budget / 20) * 1000));
});

test('a finalized allocation holds its inventory', async () => {
  const { rules } = movablePrices({ exclusivity: 'exclusive' });
  const { server } = await sellerApart({ specialisms, rules });
  const [one, two] = [plannerOf(server), plannerOf(server)];
  const [first, second] = [await one.draft(), await two.draft()];
  await one.finalize(first);
  const late = await two.finalize(second);
  assert.deepEqual(
    [late.refinement_applied[0].status, late.proposals[0].proposal_status],
    ['unable', 'draft'],
  );
  assert.equal((await one.take(first, 9000)).packages.length, 2);
});

test("a later build's proposal is left to that build", async () => {
  const { server, seller } = await sellerApart({ specialisms });
  const planner = plannerOf(server);
  const draft = await planner.draft();
  const raised = (eb) => eb.fn('replace', ['body', eb.val('"format":1'), eb.val('"format":99')]);
  await seller.db.updateTable('proposals').set('body', raised).execute();
  const reply = await planner.finalize(draft).catch((error) => error);
  assert.equal(reply.code, 'SERVICE_UNAVAILABLE');
});
