import type { AdcpContext } from 'adcp-codegen/runtime';
import { brandKeyOf } from '../accounts/identity.js';
import { refusalOf, refuse, refuseMoreThan } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { now } from '../base/time.js';
import { refinementOutcomes } from '../catalogue/refine.js';
import type { Offer } from '../model/catalogue.js';
import type { Proposal } from '../model/proposal.js';
import type { GetProductsRequest, Product } from '../spec/index.js';
import { allocationView } from './allocations.js';
import { isWithin } from './budget.js';
import { finalize, holdRefusals } from './finalize.js';
import { flightFor, moneyWished, orderFor, planFrom } from './plans.js';
import { type Desk, newProposalId, quote } from './quote.js';
import { openDesk, openSource, type Source } from './source.js';
import { addProposals, changeProposals, getProposal, saveProposal } from './store.js';

const MAX_NAMED = 10;

/** What `get_products` has found: on all its pages, and on this one. */
interface Findings {
  offer: Offer;
  found: Product[];
  page: Product[];
}

type Entry = NonNullable<GetProductsRequest['refine']>[number];

/** A proposal that an entry of `refine` names. */
interface Named extends Source {
  proposal: Proposal;
  entry: Extract<Entry, { scope: 'proposal' }>;
  field: string;
}

interface Outcome {
  /** Absent if it is omitted. */
  proposal?: Proposal;
  status: 'applied' | 'partial' | 'unable';
  notes?: string;
}

/** The fields of `get_products`' reply that depend on proposals. */
export async function proposalFields(
  request: GetProductsRequest,
  findings: Findings,
  context: AdcpContext,
) {
  const { offer, found, page } = findings;
  const { refine } = request;
  if (!context.services.makesProposals) {
    return {
      products: page,
      refinement_applied: refine && refinementOutcomes(refine, found, offer),
    };
  }
  const outcomes = refine ? await refineAll(request, findings, context) : new Map<Entry, Outcome>();
  const isFirstPageOfBrief = request.buying_mode === 'brief' && !request.pagination?.cursor;
  const proposals = isFirstPageOfBrief
    ? await propose(request, page, context)
    : [...outcomes.values()].flatMap(({ proposal }) => proposal ?? []);

  // A reply must hold every product that its proposals name.
  const listed = new Set(page.map(({ product_id }) => product_id));
  const missing = [...new Set(proposals.flatMap(({ allocated = [] }) => allocated))]
    .filter((id) => !listed.has(id))
    .flatMap((product_id) => {
      const product = offer.findProduct(catalogueIdOf(product_id));
      return product ? { ...product, product_id } : [];
    });
  return {
    products: [...page, ...missing],
    ...(proposals.length > 0 && {
      proposals: proposals.map(allocationView),
      cache_scope: 'account' as const,
    }),
    refinement_applied: refine?.map((entry) => {
      if (entry.scope !== 'proposal') return refinementOutcomes([entry], found, offer)[0]!;
      const { status, notes } = outcomes.get(entry)!;
      return { scope: entry.scope, proposal_id: entry.proposal_id, status, notes };
    }),
  };
}

/** For a known buyer: a plan for the whole brief, and a small start with its best product alone. */
async function propose(
  request: GetProductsRequest,
  products: Product[],
  context: AdcpContext,
): Promise<Proposal[]> {
  const { account, brief = '', filters = {} } = request;
  // An account buys only for the brands of its own domain.
  const own = context.account?.brand;
  const brand = own && own.domain !== request.brand?.domain ? own : request.brand;
  if (!context.caller.id || !brand || products.length === 0) return [];
  const drafts: Proposal[] = [];
  await refusalOf(async () => {
    const desk = await openDesk(
      { account, brand: brandKeyOf(brand), brief, criteria: {} },
      context,
    );
    const whole = await draftOf(newProposalId(), products, { text: brief, filters }, desk);
    drafts.push(whole);
    const best = products.filter(({ product_id }) => product_id === whole.allocated![0]);
    const small = await draftOf(newProposalId(), best, { text: '', filters }, desk);
    if (totalOf(small) >= totalOf(whole)) return;
    drafts.push({ ...small, view: { ...small.view, name: `Small start for ${brand.domain}` } });
  });
  if (drafts.length > 0) await addProposals(context, drafts);
  return drafts;
}

function totalOf({ view }: Proposal): number {
  return view.commercial_terms.total_budget!.amount;
}

interface Asked {
  text: string;
  filters: NonNullable<GetProductsRequest['filters']>;
  /** The draft that this one replaces. All of `products` are then wanted. */
  old?: Proposal;
}

async function draftOf(
  id: string,
  products: Product[],
  { text, filters, old }: Asked,
  desk: Desk,
): Promise<Proposal> {
  const wish = {
    brief: desk.negotiation.brief,
    productIds: old ? products.map(({ product_id }) => catalogueIdOf(product_id)) : [],
    ...(await moneyWished(text, filters, desk, old?.view.commercial_terms.total_budget)),
  };
  const flight = flightFor(old?.commitment.order, filters);
  const plan = products.length > 0 ? await planFrom(products, wish, desk, flight) : undefined;
  if (!plan || !isWithin(filters.budget_range, plan))
    refuse('PRODUCT_UNAVAILABLE', 'No product would be left within the filters and the budget.');
  const allocated = plan.map(({ product }) => product.product_id);
  const draft = await quote(orderFor(plan, flight), desk);
  return { ...draft, view: { ...draft.view, proposal_id: id }, allocated };
}

async function refineAll(request: GetProductsRequest, { found }: Findings, context: AdcpContext) {
  const { refine = [] } = request;
  const finalizes = (entry: Entry) => entry.scope === 'proposal' && entry.action === 'finalize';
  const other = refine.findIndex((entry) => !finalizes(entry));
  if (other >= 0 && refine.some(finalizes)) {
    refuse('INVALID_REQUEST', 'A call that finalizes can do nothing else.', `refine[${other}]`);
  }
  const named: Named[] = [];
  for (const [index, entry] of refine.entries()) {
    if (entry.scope !== 'proposal') continue;
    const field = `refine[${index}].proposal_id`;
    refuseMoreThan(MAX_NAMED, named.length + 1, 'proposals');
    if (named.some(({ id }) => id === entry.proposal_id))
      refuse('INVALID_REQUEST', 'Name each proposal once.', field);
    const { proposal, ...source } = await openSource(entry.proposal_id, field, context);
    if (!proposal) refuse('INVALID_STATE', 'The proposal is already accepted.', field);
    if (!proposal.allocated)
      refuse('PROPOSAL_NOT_FOUND', 'get_products has made no such proposal.', field);
    named.push({ ...source, proposal, entry, field });
  }
  if (other < 0) return finalizeAll(named, context);

  const outcomes = new Map<Entry, Outcome>();
  for (const each of named) outcomes.set(each.entry, await refineOne(each, request, found));
  return outcomes;
}

async function refineOne(
  { id, proposal, entry, desk, field }: Named,
  request: GetProductsRequest,
  found: Product[],
): Promise<Outcome> {
  if (entry.action === 'omit') return { status: 'applied' };
  if (isHeld(proposal))
    return { proposal, status: 'unable', notes: 'It is finalized, so its terms are fixed.' };

  // A product that the call omits, or that is no longer on offer, is not among those found.
  const { refine = [], filters = {} } = request;
  const included = refine.flatMap((each) =>
    each.scope === 'product' && (each.action ?? 'include') === 'include' ? each.product_id : [],
  );
  // An id says which targeting its product is bound to, so one that the buyer has seen is kept.
  const idsSeen = new Map(
    [...proposal.allocated!, ...included].map((each) => [catalogueIdOf(each), each]),
  );
  const products = found.flatMap((product) => {
    const product_id = idsSeen.get(catalogueIdOf(product.product_id));
    return product_id === undefined ? [] : { ...product, product_id };
  });

  let draft = proposal;
  const refusal = await refusalOf(async () => {
    draft = await draftOf(id, products, { text: entry.ask ?? '', filters, old: proposal }, desk);
  });
  if (refusal !== undefined) return { proposal, status: 'unable', notes: refusal };
  await changeProposals(desk.call, async () => {
    const stored = await getProposal(desk.call, id, field);
    if (stored.state === 'accepted' || stored.state === 'declined' || isHeld(stored.proposal)) {
      refuse('CONFLICT', 'Another call has just changed the proposal.', field);
    }
    await saveProposal(desk.call, draft);
  });
  if (entry.ask === undefined) return { proposal: draft, status: 'applied' };
  const notes =
    'Only a total, such as "USD 20,000", is read from the ask. Include or omit products to change ' +
    'the mix, and set filters.start_date and end_date for the flight.';
  return { proposal: draft, status: 'partial', notes };
}

/** All or none. One that is held already stays as it is, so a retry is safe. */
async function finalizeAll(named: Named[], context: AdcpContext) {
  const drafts = named.filter(({ proposal }) => !isHeld(proposal));
  const lapsed = drafts.find(({ proposal }) => proposal.view.expires_at <= now());
  if (lapsed)
    refuse('PROPOSAL_EXPIRED', 'It has expired. Refine it, and finalize that.', lapsed.field);
  const trials = await holdRefusals(drafts);

  const outcomes = new Map<Entry, Outcome>();
  await changeProposals(context, async () => {
    for (const { id, field, proposal } of drafts) {
      const stored = await getProposal(context, id, field);
      const isSame =
        stored.state === 'draft' &&
        stored.proposal.view.terms_digest === proposal.view.terms_digest;
      if (!isSame) refuse('CONFLICT', 'Another call has just changed the proposal.', field);
    }
    const results = drafts.length > 0 ? await finalize(drafts, trials, context, (id) => id) : [];
    for (const { id, entry, field } of named) {
      const result = results.find((each) => each.source_proposal_id === id);
      const stored = await getProposal(context, id, field);
      const proposal = 'proposal' in stored ? stored.proposal : undefined;
      const notes = result?.outcome === 'unable' ? result.reason : undefined;
      outcomes.set(entry, { proposal, status: notes === undefined ? 'applied' : 'unable', notes });
    }
  });
  return outcomes;
}

function isHeld({ view }: Proposal): boolean {
  return view.proposal_status === 'committed' && view.expires_at > now();
}
