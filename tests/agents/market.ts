// A seller whose products, prices and capacities a test sets and changes, and its staff.
import assert from 'node:assert/strict';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { creditCommands } from 'adcp-codegen/agents/ledger/credit';
import { spec } from '../generated/spec.js';
import { catalogue } from './catalogue.js';
import { eventually, sellerApart } from './outside.js';
import { buyerOf } from './support.js';

export const isFinal32 = !/^3\.1\.|-beta/.test(spec.version);

/** Midnight, UTC, so many days from now. */
export const day = (days) =>
  new Date((Math.floor(Date.now() / 86_400_000) + days) * 86_400_000).toISOString();
export const during = (from, to) => ({ start_time: day(from), end_time: day(to) });
export const item = (product_id, budget, more = {}) => ({
  product_id,
  pricing_option_id: 'fixed',
  budget,
  ...more,
});
export const price = (terms) => ({
  pricing_options: [
    { pricing_option_id: 'fixed', pricing_model: 'cpm', currency: 'USD', ...terms },
  ],
});

/** `shelf` has each product's differences from a plain one at a CPM of 10. Change it at any time. */
export async function market(shelf, { inventory, rules, ...changes } = {}) {
  const [plain] = prepareCatalogue(catalogue).products;
  const priceProducts = () =>
    Object.entries(shelf).map(([product_id, terms]) => ({
      ...plain,
      product_id,
      ...price({ fixed_price: 10 }),
      ...terms,
    }));
  // Each replica reads the tests' catalogue as it starts.
  const stocked = (start) => {
    catalogue.inventory = inventory;
    return Promise.resolve(start()).finally(() => delete catalogue.inventory);
  };
  const started = await stocked(() =>
    sellerApart({ ...changes, rules: { priceProducts, ...rules } }),
  );
  const seller = { ...started.seller, staff: 'tester' };
  seller.services = {
    ...seller.services,
    catalogue: prepareCatalogue({ ...catalogue, inventory }),
  };
  const staff = { ...seller, buyers: { find: async () => ({}) } };
  return {
    ...started,
    seller,
    replica: () => stocked(started.replica),
    landed: () =>
      eventually(async () => (await seller.outbox.list({ kind: 'ad_server_order' })).length === 0),
    buyer: (options) => buyerOf(started.server, options),
    credit: ({ id }, ...words) => creditCommands['buyer credit'].run(staff, [id, ...words]),
    paid: ({ id }, ...words) => creditCommands['buyer paid'].run(staff, [id, ...words]),
  };
}

/** The error, once it is known to have this code. */
export async function refused(call, code) {
  const error = await call.then(
    (reply) => assert.fail(`Not refused: ${JSON.stringify(reply)}`),
    (thrown) => thrown,
  );
  assert.equal(error.code, code, error.message);
  return error;
}

/** How many of the calls succeeded. The others must fail with this code. */
export async function successes(calls, code) {
  const outcomes = await Promise.allSettled(calls);
  for (const { reason } of outcomes) if (reason) assert.equal(reason.code, code, reason.message);
  return outcomes.filter(({ status }) => status === 'fulfilled').length;
}

export const resize = (buy, ...changes) => ({
  packages: changes.map((change, index) => ({
    package_id: `${buy.id}_${index + 1}`,
    ...(typeof change === 'number' ? { budget: change } : change),
  })),
});
