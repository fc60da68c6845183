// A buyer that uses AdCP 3.2's tools, and the sellers that it buys from.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { sellerApart } from './outside.js';
import { auction, buyerOf, inDays, keyed, startSeller } from './support.js';

export const server = startSeller();
export const refusal = (code, field?) => (error) => {
  assert.deepEqual([error.code, field && error.field], [code, field], error.message);
  return true;
};
export const digestOf = (terms) =>
  `sha256:${createHash('sha256').update(canonicalize(terms)).digest('base64url')}`;

export function trader(on = server, options?) {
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

export async function liveSeller(changes = {}) {
  const orders = [];
  const live = {
    putOrder: async (order) => void orders.push(order),
    report: async () => [],
    ...changes.live,
  };
  return { ...(await sellerApart({ ...changes, live })), orders };
}

export const [US, DE] = ['US', 'DE'].map((code) => ({ geo_countries: [code] }));
export const usd = (bounds) => ({ ...bounds, currency: 'USD' });
export const within = (bounds) => ({ offer_filters: { budget_range: usd(bounds) } });
export const totalOf = (proposal) => proposal.commercial_terms.total_budget.amount;
export const targetingIn = ({ proposals }) =>
  proposals[0].commercial_terms.purchases.map((each) => each.targeting_overlay);

export async function idFor({ client }, id, targeting_overlay) {
  const criteria = { product_ids: [id], targeting_overlay };
  return (await client.listProducts({ criteria })).products[0].product_id;
}

/** A seller with a second product of each kind. An amendment can add `other`, as it needs no approval. */
export const larger = startSeller({
  rules: {
    priceProducts: (products) => [
      ...products,
      { ...products.find((each) => each.product_id === 'open'), product_id: 'other' },
      { ...products.find((each) => each.product_id === 'reserved'), product_id: 'booked' },
    ],
  },
});
