import type { Format, PricingOption, Product } from '../spec/index.js';

export interface Catalogue {
  /** This seller's public address. A format id that names no `agent_url` gets this one. */
  agent_url: string;
  formats: Format[];
  products: Product[];
  /** By product id. Read it with `capacityOf`. */
  inventory?: Record<string, Capacity>;
  /** By product id: the only countries in which it runs. A product with no entry runs in all. */
  countries?: Record<string, string[]>;
  /** Set while the file has a mistake, and what it last held without one is served. */
  problem?: { text: string; since: string };
}

/** How much of a product can be promised: packages at one time, impressions a day, or both. */
export interface Capacity {
  slots?: number;
  impressions_per_day?: number;
}

/** What one buyer can buy. */
export interface Offer {
  /** What discovery shows. */
  products: Product[];
  formats: Format[];
  /** Whether every buyer gets the same, so that a reply may be cached for all. */
  isPublic: boolean;
  findProduct(id: string): Product | undefined;
  /** The price that a proposal has fixed, whatever the catalogue says by now. */
  agreedPrice?(productId: string, pricingOptionId: string): PricingOption | undefined;
}

export type ProductFormats = Pick<Product, 'format_ids' | 'format_options'>;
