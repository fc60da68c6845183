import type { Product, Targeting } from '../spec/index.js';
import type { Plan, Wish } from './proposal.js';
import type { Awaitable } from './rules.js';

/** What a brief demands in so many words. */
export interface BriefTerms {
  targeting?: Targeting;
  budget?: { amount: number; currency?: string };
}

export interface ReleaseRules {
  /** Ours knows a few English phrases. A language model would go here. */
  readBrief(brief: string): Awaitable<BriefTerms>;
  /**
   * The plan that is proposed, from products that come best first. It is then checked like any
   * order, and against the buyer's constraints. Return nothing to propose nothing.
   */
  draftPlan(products: Product[], wish: Wish): Awaitable<Plan | undefined>;
}
