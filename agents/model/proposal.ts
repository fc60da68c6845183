import type { AccountReference } from 'adcp-codegen/runtime';
import type {
  BrandKey,
  CanonicalProposal,
  PricingOption,
  Product,
  ProductDiscoveryCriteria,
  ProposalRefinement,
  Targeting,
} from '../spec/index.js';
import type { Period } from './ad-server.js';
import type { BuyOrder, Change } from './order.js';

export type AcceptedProposal = CanonicalProposal & {
  proposal_status: 'accepted';
  media_buy_id: string;
  accepted_at: string;
};

/** What a product says about how it may be targeted. */
export interface TargetingTerms extends Pick<Product, 'overlay_support' | 'demographic_targeting'> {
  placements?: { publisher_domain?: string; placement_id: string; mode: string }[];
}

/** What a buyer wants of a plan. */
export interface Wish {
  brief: string;
  /** When the plan would run. A price by time must be paid for all of it. */
  flight: Period;
  /** The products that must be in it. With any, add no other. */
  productIds: string[];
  /** The total that the buyer has in mind, if it names one. */
  budget?: number;
  minBudget?: number;
  maxBudget?: number;
  currency?: string;
  maxCpm?: number;
  minImpressions?: number;
}

export type Plan = {
  product: Product;
  pricing: PricingOption;
  budget: number;
  impressions?: number;
}[];

/** Accepting a proposal places an order or makes a change, at the prices that it has fixed. */
export type Commitment = { prices: QuotedPrice[] } & (
  | { order: Pick<BuyOrder, 'start_time' | 'end_time' | 'packages'>; change?: never }
  | { change: Change; order?: never }
);

export interface QuotedPrice {
  productId: string;
  pricing: PricingOption;
  /** The offer's price at the time, which `draftPlan` may have changed. Absent in old rows. */
  listed?: PricingOption;
}

/** For whom, and in answer to what, proposals are drafted. Revisions inherit it. */
export interface Negotiation {
  /** Absent if the buyer named only a brand. */
  account?: AccountReference;
  brand: BrandKey;
  brief: string;
  criteria: ProductDiscoveryCriteria;
  opportunityId?: string;
}

/** What a buyer asks to have changed in a proposal. */
export type Revision = Pick<
  ProposalRefinement,
  'change_kind' | 'ask' | 'constraints' | 'product_changes' | 'alternatives' | 'criteria'
>;

export interface Proposal extends Negotiation {
  view: CanonicalProposal & { expires_at: string };
  commitment: Commitment;
  /** For a change to a buy: all that the buyer has asked of it. */
  asked?: Revision;
  /** The committed proposal that this draft last became. */
  holdId?: string;
  /** For a committed proposal of a new buy: the start from which its place is held. */
  heldFrom?: string;
  decline?: { reason: string; detail?: string };
}

/** What a brief demands in so many words. */
export interface BriefTerms {
  targeting?: Targeting;
  budget?: { amount: number; currency?: string };
}
