// Requests that get past validation and do real work, for the worst cases to grow from.
import { randomUUID } from 'node:crypto';
import {
  account,
  banner,
  bearer,
  type Bought,
  brand,
  display,
  format_id,
  keyed,
  order,
  succeed,
} from '../../load/buyer.js';

const count = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const everyStatus = ['pending_creatives', 'pending_start', 'active', 'paused', 'canceled'];

/** By tool. A tool that is not here starts from the smallest request that its schema allows. */
export function ordinaryRequests({ media_buy_id, packages }: Bought): Record<string, object> {
  const { package_id } = packages[0]!;
  const creative_id = randomUUID();
  const period = { start: '2027-01-01T00:00:00Z', end: '2027-01-02T00:00:00Z' };
  const governed = { brand: { domain: 'governed.example' }, operator: 'agency.example' };
  return {
    get_products: { account, buying_mode: 'brief', brief: 'banners' },
    list_creative_formats: { format_ids: [format_id] },
    create_media_buy: order({
      packages: [{ ...display, format_ids: [format_id], creative_assignments: [{ creative_id }] }],
    }),
    update_media_buy: keyed({ media_buy_id, packages: [{ package_id, pacing: 'even' }] }),
    sync_creatives: keyed({
      creatives: [banner(creative_id)],
      assignments: [{ creative_id, package_id }],
    }),
    get_media_buys: {
      account,
      status_filter: everyStatus,
      include_snapshot: true,
      include_history: 1000,
    },
    get_media_buy_delivery: {
      account,
      status_filter: everyStatus,
      include_package_daily_breakdown: true,
    },
    list_creatives: { account, pagination: { max_results: 100 } },
    list_accounts: { pagination: { max_results: 100 } },
    list_tasks: { include_history: true, pagination: { max_results: 100 } },
    provide_performance_feedback: keyed({
      media_buy_id,
      measurement_period: period,
      performance_index: 1,
    }),
    sync_accounts: {
      idempotency_key: randomUUID(),
      accounts: [{ brand, operator: 'synced.example', billing: 'operator' }],
    },
    sync_governance: {
      idempotency_key: randomUUID(),
      accounts: [
        {
          account: governed,
          governance_agents: [{ url: 'https://governance.example', authentication: bearer }],
        },
      ],
    },
  };
}

interface Proposal {
  proposal_id: string;
  terms_digest: string;
}

const criteria = { product_ids: [display.product_id] };
const briefing = () => keyed({ brief: 'Spend USD 4,000.', criteria });
const refinement = ({ proposal_id }: Proposal, fields: object) => ({
  idempotency_key: randomUUID(),
  refinements: [{ proposal_id, ...fields }],
});

async function draft(url: string): Promise<Proposal> {
  return (await succeed<{ proposals: [Proposal] }>(url, 'a', 'request_proposals', briefing()))
    .proposals[0];
}

/** The same for the tools of AdCP 3.2, most of which need something that the seller has made. */
export const lifecycleRequests: Record<string, (url: string, buy: Bought) => Promise<object>> = {
  list_products: async () => ({ account, criteria }),
  async buy_products(url) {
    const { feed_version } = await succeed<{ feed_version: string }>(url, 'a', 'list_products', {
      account,
    });
    const { start_time, end_time } = order();
    return keyed({ feed_version, purchases: [display], start_time, end_time });
  },
  control_media_buy: async (_url, { media_buy_id, revision, packages }) =>
    keyed({
      media_buy_id,
      revision,
      packages: [{ package_id: packages[0]!.package_id, paused: true }],
    }),
  request_proposals: async () => briefing(),
  async refine_proposals(url) {
    const constraints = { total_budget: { max: 3000, currency: 'USD' } };
    return refinement(await draft(url), { action: 'revise', constraints });
  },
  async accept_proposal(url) {
    const request = refinement(await draft(url), { action: 'finalize' });
    const { results } = await succeed<{ results: [{ proposal: Proposal }] }>(
      url,
      'a',
      'refine_proposals',
      request,
    );
    const { proposal_id, terms_digest } = results[0].proposal;
    return keyed({ proposal_id, proposal_terms_digest: terms_digest });
  },
  async decline_proposals(url) {
    const { proposal_id } = await draft(url);
    return { idempotency_key: randomUUID(), declines: [{ proposal_id, reason: 'price' }] };
  },
};

/** Writes in which two sizes multiply, or which leave much for a small request to pull back in. */
export function* largeWrites(
  share: number,
): Generator<[what: string, tool: string, request: object]> {
  const part = (limit: number) => Math.round(limit * share);
  const prefix = randomUUID();
  const small = count(100, (index) => banner(`${prefix}-${index}`));
  const assignments = (creatives: typeof small) =>
    creatives.map(({ creative_id }) => ({ creative_id }));
  const sizes = count(100, (index) => ({ ...format_id, width: index + 1, height: 1 }));
  const full = {
    ...display,
    format_ids: sizes.slice(50),
    creative_assignments: assignments(small),
  };
  yield ['100 creatives', 'sync_creatives', keyed({ creatives: small })];
  yield [
    'packages x creatives x formats',
    'create_media_buy',
    order({ packages: count(part(100), () => full) }),
  ];
  const plain = { ...display, creative_assignments: assignments(small) };
  yield [
    'packages x creatives',
    'create_media_buy',
    order({ packages: count(part(100), () => plain) }),
  ];
  const replaced = small.slice(0, part(100)).map(({ creative_id }) => banner(creative_id, 'b.png'));
  yield ['all of their creatives replaced', 'sync_creatives', keyed({ creatives: replaced })];

  const large = count(7, (index) => ({
    ...banner(`${prefix}-large-${index}`),
    name: 'n'.repeat(part(500_000)),
  }));
  yield ['large creatives', 'sync_creatives', keyed({ creatives: large })];
  const heavy = { ...display, creative_assignments: assignments(large) };
  yield [
    'packages x large creatives',
    'create_media_buy',
    order({ packages: count(100, () => heavy) }),
  ];

  const noted = count(15, () => ({ ...display, context: { note: 'x'.repeat(part(60_000)) } }));
  for (let buy = 0; buy < 10; buy++)
    yield ['large contexts', 'create_media_buy', order({ packages: noted })];
  const held = noted.map((each) => ({
    ...each,
    product_id: 'homepage_display',
    pricing_option_id: 'fixed',
    budget: 5000,
  }));
  // Long enough for the product's daily impressions to hold them all.
  const end_time = new Date(Date.now() + 1000 * 86_400_000).toISOString();
  for (let task = 0; task < 5; task++)
    yield ['large tasks', 'create_media_buy', order({ packages: held, end_time })];
}
