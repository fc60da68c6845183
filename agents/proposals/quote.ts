import { randomUUID } from 'node:crypto';
import type { CanonicalProposal, CommercialTerms, Product } from '../spec/index.js';
import { DAY_MS, plus } from '../base/calendar.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { bytesOf, limits } from '../base/limits.js';
import { earlier, now } from '../base/time.js';
import { checkOpen, planChange } from '../buys/change.js';
import { planBuy } from '../buys/plan.js';
import { mayNeedSpend, noteKnownSpend, refreshSpend } from '../buys/spend.js';
import { findPricing } from '../catalogue/offer.js';
import type { MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { Commitment, Negotiation, Plan, Proposal } from '../model/proposal.js';
import { totalFees } from '../model/fees.js';
import type { Customer, PackageOrder } from '../model/order.js';
import { configurationOf } from '../targeting/configured.js';
import { atAgreedPrices } from './party.js';
import { digestOf, termsOf } from './terms.js';

/* A proposal's terms are those of the buy that accepting it would give, found by trying it. */

const DRAFT_MS = 7 * DAY_MS;
const MAX_DESCRIPTION_LENGTH = 2000;

/** All that drafting for one buyer needs. `buy` is the one to amend. */
export interface Desk extends Customer {
  negotiation: Negotiation;
  buy?: MediaBuy;
}

export function newProposalId(): string {
  return `prop_${randomUUID()}`;
}

/** The targeting is written out, so the proposal outlives the ids that a search gave. */
export function packageFor({ product, pricing, budget, impressions }: Plan[number]): PackageOrder {
  return {
    product_id: catalogueIdOf(product.product_id),
    pricing_option_id: pricing.pricing_option_id,
    budget,
    impressions,
    targeting_overlay: configurationOf(product.product_id, 'product_id')?.targeting,
    measurement_terms: product.measurement_terms,
  };
}

export function pricesOf(plan: Plan): Commitment['prices'] {
  return plan.map(({ product, pricing }) => ({
    productId: catalogueIdOf(product.product_id),
    pricing,
    listed: findPricing(product, pricing.pricing_option_id),
  }));
}

/** A start that has passed since the proposal was made means at once. */
export function startOf({ start_time }: { start_time: string }): string {
  return start_time === 'asap' || start_time < now() ? 'asap' : start_time;
}

/** The buy as it would be. Throws what accepting would throw, but stores nothing and asks nobody. */
export async function tryOut(commitment: Commitment, desk: Desk): Promise<MediaBuy> {
  const { negotiation, account, call } = desk;
  const customer = { account, call, offer: atAgreedPrices(desk.offer, commitment) };
  const { order, change } = commitment;
  if (order) {
    const rest = { idempotency_key: randomUUID(), brand: negotiation.brand };
    return planBuy({ ...order, ...rest, start_time: startOf(order) }, customer, 'purchases');
  }
  const before = desk.buy!;
  checkOpen(before, change);
  // What a cancellation costs depends on what is spent.
  const needsSpend = change.canceled ?? mayNeedSpend(change);
  if (needsSpend) await refreshSpend(call, [before]);
  if (needsSpend) await noteKnownSpend(call, before);
  return planChange(before, { ...change, isAmendment: true }, customer).buy;
}

/** Makes a draft, which is not stored yet. */
export async function quote(
  commitment: Commitment,
  desk: Desk,
  parentId?: string,
): Promise<Proposal> {
  const { negotiation, offer, buy } = desk;
  const tried = await tryOut(commitment, desk);
  const terms = termsOf(tried, statedTerms(commitment, tried));
  if (terms.purchases.length === 0)
    refuse('INVALID_REQUEST', 'No product would be left. Ask for a cancellation.');
  const products = productsIn([terms], offer);
  const view: Proposal['view'] = {
    ...kindOf(terms, buy, parentId),
    proposal_id: newProposalId(),
    proposal_status: 'draft',
    opportunity_id: negotiation.opportunityId,
    expires_at: expiryAfter(DRAFT_MS, commitment, offer),
    name: `${buy ? 'Change' : 'Plan'} for ${negotiation.brand.domain}`,
    description: products
      .map((product) => product.name)
      .join(', ')
      .slice(0, MAX_DESCRIPTION_LENGTH),
    terms_digest: digestOf(terms),
  };
  const proposal = { ...negotiation, view, commitment };
  if (bytesOf(proposal) > limits.maxProposalBytes)
    refuse('INVALID_REQUEST', `A proposal holds at most ${limits.maxProposalBytes} bytes.`);
  return proposal;
}

/** A proposal for a running buy always has a parent: the one that the buy last accepted. */
function kindOf(commercial_terms: CommercialTerms, buy?: MediaBuy, parentId?: string) {
  if (!buy)
    return {
      proposal_kind: 'new_media_buy',
      parent_proposal_id: parentId,
      commercial_terms,
    } as const satisfies Partial<CanonicalProposal>;
  const { cancellation_terms } = commercial_terms;
  const target = {
    parent_proposal_id: parentId!,
    media_buy_id: buy.id,
    base_media_buy_revision: buy.revision,
  };
  return cancellation_terms
    ? ({
        ...target,
        proposal_kind: 'media_buy_cancellation',
        commercial_terms: { ...commercial_terms, cancellation_terms },
      } as const)
    : ({ ...target, proposal_kind: 'media_buy_update', commercial_terms } as const);
}

function statedTerms({ order, change }: Commitment, tried: MediaBuy): Partial<CommercialTerms> {
  if (order) return { start_time: order.start_time };
  if (!change.canceled) return {};
  const amount = totalFees(tried);
  const fee = amount > 0 ? { amount, currency: tried.currency } : undefined;
  return { cancellation_terms: { effective_at: now(), reason: change.cancellation_reason, fee } };
}

/** No proposal outlasts a product that it would newly sell. */
export function expiryAfter(ms: number, { prices }: Commitment, offer: Offer): string {
  const ends = prices
    .flatMap(({ productId }) => offer.findProduct(productId)?.expires_at ?? [])
    .map((time) => new Date(time).toISOString());
  return ends.reduce(earlier, plus(now(), ms));
}

export function productsIn(terms: CommercialTerms[], offer: Offer): Product[] {
  const ids = terms.flatMap((each) => each.purchases).map((each) => each.product_id);
  return [...new Set(ids.map(catalogueIdOf))].flatMap((id) => offer.findProduct(id) ?? []);
}
