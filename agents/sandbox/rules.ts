import type { PricingOption, Product } from '../spec/index.js';
import type { Offer } from '../model/catalogue.js';
import type { Outlook, Rules } from '../model/rules.js';
import type { CoreServices } from '../model/services.js';
import { readFixtures } from './fixtures.js';
import { ASSUMED_CPM } from '../ad-server/simulated.js';
import { objectParam, type Params } from './params.js';
import { SEEDED_PRICE } from './seed-state.js';
import { defaultSandboxAccount } from './targets.js';

const PROBE_MS = 5000;
const LIBRARY_TOOLS = ['list_creatives', 'list_creative_formats'];

/**
 * The rules of a sandbox deployment. AdCP's test runner mixes accounts and skips set-up, and every
 * leniency that it needs is here. A live account meets none of them.
 */
export function withSandbox(rules: Rules): Rules {
  return { ...rules, ...accountRules(rules), ...catalogueRules(rules), ...orderRules(rules) };
}

/** Only a task sends a webhook, and the runner expects one for any order that registers it. */
export const wantsTask: CoreServices['wantsTask'] = (buy, { pushTarget }) =>
  buy.sandbox && pushTarget?.operation_id !== undefined;

function accountRules(rules: Rules): Partial<Rules> {
  return {
    // The runner lists creatives and formats under account ids that it never created.
    async resolveAccount(reference, context) {
      const account = await rules.resolveAccount(reference, context);
      if (account || !LIBRARY_TOOLS.includes(context.tool)) return account;
      return defaultSandboxAccount(context);
    },

    async lookUpAccount(reference, context) {
      const account = await rules.lookUpAccount(reference, context);
      const isExplicit = reference.account_id !== undefined || reference.sandbox !== undefined;
      if (account || isExplicit) return account;
      return rules.lookUpAccount({ ...reference, sandbox: true }, context);
    },

    // The runner seeds under one account, buys under a second and reads under a third. So a
    // caller's sandbox accounts share their buys and creatives.
    newAccount(reference, context) {
      const account = rules.newAccount(
        { ...reference, sandbox: reference.sandbox ?? true },
        context,
      );
      if (!account?.sandbox) return account;
      return {
        ...account,
        status: 'active',
        scope: `sandbox:${account.callerId}`,
        standsAlone: true,
      };
    },
  };
}

function catalogueRules(rules: Rules): Partial<Rules> {
  const seeded = new WeakMap<Product, Params>();
  const seededPrices = new WeakSet<PricingOption>();
  const shelvesOf = new WeakMap<Offer, Product[][]>();
  return {
    async offerFor(visit) {
      const real = await rules.offerFor(visit);
      const fixtures = visit.account?.sandbox === false ? undefined : await readFixtures(visit);
      if (!fixtures) return real;

      const products = fixtures.shelves.flat();
      for (const product of products) {
        seeded.set(product, fixtures.fixtureOf(product));
        for (const price of product.pricing_options) seededPrices.add(price);
      }
      const offer: Offer = {
        products: fixtures.shelves[0] ?? real.products,
        formats: [...real.formats, ...fixtures.formats],
        isPublic: real.isPublic && products.length === 0,
        findProduct: (id) =>
          products.find((each) => each.product_id === id) ?? real.findProduct(id),
      };
      const [newest = [], all = []] = fixtures.shelves;
      shelvesOf.set(offer, [newest, real.products, all]);
      return offer;
    },

    // Each test must find its own products, so the first shelf that has a match answers.
    matchProducts(offer, request) {
      // A refinement goes on from what was shown.
      const shelves = request.refine ? undefined : shelvesOf.get(offer);
      for (const products of shelves ?? [offer.products]) {
        const matches = rules.matchProducts({ ...offer, products }, request);
        if (matches.length > 0) return matches;
      }
      return [];
    },

    // The runner seeds a product with one price, and then buys it under another name.
    findPricing(product, id) {
      const [only, ...others] = product.pricing_options;
      return seeded.has(product) && others.length === 0 ? only : rules.findPricing(product, id);
    },

    // A seeded auction may have no floor to plan by, so it gets the simulator's usual price.
    async draftPlan(products, wish) {
      const withFloor = (price: PricingOption) =>
        seededPrices.has(price) && price.pricing_model === 'cpm' && price.fixed_price === undefined
          ? { floor_price: ASSUMED_CPM, ...price }
          : price;
      const priced = products.map((each) => ({
        ...each,
        pricing_options: each.pricing_options.map(withFloor),
      }));
      const plan = await rules.draftPlan(priced, wish);
      const listed = new Map<Product, Product>(
        priced.map((each, index) => [each, products[index]!]),
      );
      return plan?.map((item) => ({ ...item, product: listed.get(item.product) ?? item.product }));
    },

    // A seeded product has no inventory, so its fixture stands in for a forecast.
    forecast(product, targeting) {
      const fixture = seeded.get(product);
      return fixture ? outlookOf(product, fixture) : rules.forecast(product, targeting);
    },

    needsApproval: (product, account) =>
      !seeded.has(product) && rules.needsApproval(product, account),
  };
}

/** A round figure at the simulator's usual price. A fixture may list browsers that have no inventory. */
function outlookOf({ pricing_options: [price] }: Product, fixture: Params): Outlook {
  const { unavailable_families: browsers } = objectParam(fixture, 'browser_inventory');
  const points = [{ budget: ASSUMED_CPM * 100, metrics: { impressions: { mid: 100_000 } } }];
  return {
    forecast: { method: 'estimate', currency: price!.currency, points },
    unavailable: { browser: Array.isArray(browsers) ? browsers.map(String) : [] },
  };
}

function orderRules(rules: Rules): Partial<Rules> {
  return {
    // A seeded buy has a made-up price, for a product that may not exist.
    checkOffer(line, offer, path) {
      if (line.pricing.pricing_option_id !== SEEDED_PRICE) rules.checkOffer(line, offer, path);
    },

    // The storyboards register an agent that does not exist. One that answers at all is obeyed.
    async checkGovernance(clearance) {
      const { buy, account, context } = clearance;
      const agents = buy.sandbox ? (account.governanceAgents ?? []) : [];
      const probes = agents.map(({ url }) =>
        context.outbound.fetch(url, { method: 'HEAD', timeoutMs: PROBE_MS }),
      );
      const outcomes = await Promise.allSettled(probes);
      if (outcomes.length > 0 && outcomes.every(({ status }) => status === 'rejected')) return;
      await rules.checkGovernance(clearance);
    },
  };
}
