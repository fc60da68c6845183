import { randomUUID } from 'node:crypto';
import type {
  CommercialTerms,
  CreateMediaBuyRequest,
  Product,
  UpdateMediaBuyRequest,
} from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf } from '../base/ids.js';
import { bytesOf, limits } from '../base/limits.js';
import { earlier, now } from '../base/time.js';
import { readReports } from '../buys/delivery.js';
import { planBuy } from '../buys/plan.js';
import { mayLowerBudget } from '../buys/revise.js';
import { applyUpdate, checkOpen } from '../buys/update.js';
import { digestOf, termsOf } from '../lifecycle/terms.js';
import type { MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import type { Commitment, Negotiation, Plan, Proposal } from '../model/proposal.js';
import type { BuyerCall } from '../model/release.js';
import { configurationOf } from '../targeting/configured.js';
import { atAgreedPrices } from './party.js';

/* A proposal's terms are those of the buy that accepting it would give, found by trying it. */

const DRAFT_MS = 7 * 86_400_000;
const MAX_DESCRIPTION_LENGTH = 2000;

/** All that drafting for one buyer needs. `buy` is the one to amend. */
export interface Desk {
  negotiation: Negotiation;
  offer: Offer;
  buy?: MediaBuy;
  call: BuyerCall;
}

export function newProposalId(): string {
  return `prop_${randomUUID()}`;
}

/** The targeting is written out, so the proposal outlives the ids that a search gave. */
export function packageFor({ product, pricing, budget, impressions }: Plan[number]) {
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
  }));
}

/** A start that has passed since the proposal was made means at once. */
export function startOf({ start_time }: { start_time: string }): string {
  return start_time === 'asap' || start_time < now() ? 'asap' : start_time;
}

/** The buy as it would be. Throws what accepting would throw, but stores nothing and asks nobody. */
export async function tryOut(
  commitment: Commitment,
  { negotiation, offer: listed, buy, call }: Desk,
): Promise<MediaBuy> {
  const offer = atAgreedPrices(listed, commitment);
  const envelope = { idempotency_key: randomUUID(), account: { account_id: call.account.id } };
  if (commitment.order) {
    const order = {
      ...envelope,
      ...commitment.order,
      start_time: startOf(commitment.order),
      brand: negotiation.brand,
    };
    return planBuy(order as CreateMediaBuyRequest, offer, call, 'purchases');
  }
  const draft = structuredClone(buy!);
  const request = { ...envelope, ...commitment.change } as UpdateMediaBuyRequest;
  checkOpen(draft, request);
  const reportOf = mayLowerBudget(draft, request) ? await readReports(call, [draft]) : undefined;
  await applyUpdate(draft, request, { offer, reportOf, overwritten: new Set() }, call);
  return draft;
}

/** Makes a draft, which is not stored yet. */
export async function quote(
  commitment: Commitment,
  desk: Desk,
  parentId?: string,
): Promise<Proposal> {
  const { negotiation, offer, buy } = desk;
  const terms = termsOf(await tryOut(commitment, desk), statedTerms(commitment));
  if (terms.purchases.length === 0)
    refuse('INVALID_REQUEST', 'No product would be left. Ask for a cancellation.');
  const products = productsIn([terms], offer);
  const kind = !buy
    ? 'new_media_buy'
    : commitment.change?.canceled
      ? 'media_buy_cancellation'
      : 'media_buy_update';
  const view = {
    proposal_id: newProposalId(),
    proposal_kind: kind,
    proposal_status: 'draft',
    parent_proposal_id: parentId,
    media_buy_id: buy?.id,
    base_media_buy_revision: buy?.revision,
    opportunity_id: negotiation.opportunityId,
    expires_at: expiryAfter(DRAFT_MS, commitment, offer),
    name: `${buy ? 'Change' : 'Plan'} for ${negotiation.brand.domain}`,
    description: products
      .map((product) => product.name)
      .join(', ')
      .slice(0, MAX_DESCRIPTION_LENGTH),
    commercial_terms: terms,
    terms_digest: digestOf(terms),
  } as Proposal['view'];
  const proposal = { ...negotiation, view, commitment };
  if (bytesOf(proposal) > limits.maxProposalBytes)
    refuse('INVALID_REQUEST', `A proposal holds at most ${limits.maxProposalBytes} bytes.`);
  return proposal;
}

function statedTerms({ order, change }: Commitment): Partial<CommercialTerms> {
  if (order) return { start_time: order.start_time };
  return change.canceled
    ? { cancellation_terms: { effective_at: now(), reason: change.cancellation_reason } }
    : {};
}

/** No proposal outlasts a product that it would newly sell. */
export function expiryAfter(ms: number, { prices }: Commitment, offer: Offer): string {
  const ends = prices
    .flatMap(({ productId }) => offer.findProduct(productId)?.expires_at ?? [])
    .map((time) => new Date(time).toISOString());
  return ends.reduce(earlier, new Date(Date.now() + ms).toISOString());
}

export function productsIn(terms: CommercialTerms[], offer: Offer): Product[] {
  const ids = terms.flatMap((each) => each.purchases).map((each) => each.product_id);
  return [...new Set(ids.map(catalogueIdOf))].flatMap((id) => offer.findProduct(id) ?? []);
}
