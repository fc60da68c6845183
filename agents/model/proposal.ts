import type { AccountReference } from 'adcp-codegen/runtime';
import type {
  BiddingPolicy,
  BrandKey,
  CanonicalProposal,
  CreateMediaBuyRequest,
  Pacing,
  PricingOption,
  Product,
  ProductDiscoveryCriteria,
  ProposalRefinement,
  UpdateMediaBuyRequest,
} from '../spec/index.js';

export type AcceptedProposal = CanonicalProposal & {
  proposal_status: 'accepted';
  media_buy_id: string;
  accepted_at: string;
};

declare module './buy.js' {
  interface MediaBuy {
    /** The terms last agreed through `buy_products` or a proposal. */
    accepted?: AcceptedProposal;
    /** For the packages that have none of their own. */
    bidding?: BiddingPolicy;
    pacing?: Pacing;
  }

  interface Line {
    /** As the buyer wrote it. The package's `bid_price` is what it comes to. */
    bidding?: BiddingPolicy;
    /** Absent in a line that was sold under AdCP 3.1. */
    targeting?: TargetingTerms;
    performanceStandards?: Product['performance_standards'];
  }
}

/** What a product says about how it may be targeted. */
export interface TargetingTerms extends Pick<Product, 'overlay_support' | 'demographic_targeting'> {
  placements?: { publisher_domain?: string; placement_id: string; mode: string }[];
}

/** What a buyer wants of a plan. */
export interface Wish {
  brief: string;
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

/** Accepting a proposal makes a request like any other, at the prices that it has fixed. */
export type Commitment = { prices: { productId: string; pricing: PricingOption }[] } & (
  | { order: Pick<CreateMediaBuyRequest, 'start_time' | 'end_time' | 'packages'>; change?: never }
  | { change: Partial<UpdateMediaBuyRequest>; order?: never }
);

/** For whom, and in answer to what, proposals are drafted. Revisions inherit it. */
export interface Negotiation {
  /** Absent if the buyer named only a brand. */
  account?: AccountReference;
  brand: BrandKey;
  brief: string;
  criteria: ProductDiscoveryCriteria;
  opportunityId?: string;
}

export interface Proposal extends Negotiation {
  view: CanonicalProposal & { expires_at: string };
  commitment: Commitment;
  /** For a change to a buy: all that the buyer has asked of it. */
  asked?: ProposalRefinement;
  /** The committed proposal that this draft last became. */
  holdId?: string;
  decline?: { reason: string; detail?: string };
}
