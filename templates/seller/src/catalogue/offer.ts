import type { AdcpContext } from 'adcp-codegen/runtime';
import type { Format } from '../../generated/types/core/format.js';
import type { PricingOption } from '../../generated/types/core/pricing-option.js';
import type { Product } from '../../generated/types/core/product.js';
import { readFixtures } from '../sandbox/fixtures.js';

/** What one buyer can buy. */
export interface Offer {
  /** Discovery answers from the first shelf that has a match. Only a sandbox has more than one. */
  shelves: Product[][];
  formats: Format[];
  findProduct(id: string): Product | undefined;
  findPricing(product: Product, id: string): PricingOption | undefined;
  /** Whether a test made this product. Nobody is asked to approve a buy of one. */
  isSeeded(id: string | undefined): boolean;
}

/** For account-specific products or prices, this is the place. */
export async function offerFor(
  context: Pick<AdcpContext, 'db' | 'caller' | 'services' | 'account' | 'transaction'>,
): Promise<Offer> {
  const { catalogue, isSandboxServer } = context.services;
  const seeded =
    isSandboxServer && context.account?.sandbox !== false ? await readFixtures(context) : undefined;
  const shelves = [...(seeded?.shelves ?? []), catalogue.products];
  const isSeeded = (id: string | undefined) =>
    seeded?.shelves.flat().some((product) => product.product_id === id) ?? false;
  return {
    shelves,
    formats: seeded ? [...catalogue.formats, ...seeded.formats] : catalogue.formats,
    findProduct: (id) => shelves.flat().find((product) => product.product_id === id),
    findPricing: ({ product_id, pricing_options: options }, id) =>
      // AdCP's test runner seeds a product with one price, and then buys it under another name.
      isSeeded(product_id) && options.length === 1
        ? options[0]
        : options.find((option) => option.pricing_option_id === id),
    isSeeded,
  };
}

export function hasExpired({ expires_at }: Product): boolean {
  return expires_at !== undefined && Date.parse(expires_at) < Date.now();
}
