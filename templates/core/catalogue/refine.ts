import type { Product } from '../../types/core/product.js';
import type { GetProductsRequest } from '../../types/media-buy/get-products-request.js';
import { refuse } from '../base/errors.js';
import type { Offer } from '../model/catalogue.js';
import type { Rules } from '../model/rules.js';

type Refinement = NonNullable<GetProductsRequest['refine']>[number];

/** Drops the products to omit, and puts first those to include, then those most like the asks. */
export async function refineProducts(
  products: Product[],
  refine: Refinement[],
  offer: Offer,
  rules: Rules,
): Promise<Product[]> {
  const named = refine.flatMap((entry) => (entry.scope === 'product' ? entry : []));
  const idsTo = (action: string) =>
    new Set(
      named.flatMap((each) => ((each.action ?? 'include') === action ? each.product_id : [])),
    );
  const [omitted, included] = [idsTo('omit'), idsTo('include')];
  const models = [...idsTo('more_like_this')].map((id) => offer.findProduct(id)?.description);
  const asks = refine.map((entry) => entry.ask);

  const kept = products.filter((product) => !omitted.has(product.product_id));
  const ranked = await rules.rankProducts(kept, [...asks, ...models].join(' '));
  return ranked.toSorted(
    (a, b) => Number(included.has(b.product_id)) - Number(included.has(a.product_id)),
  );
}

/** Tells the buyer how far one change request was met. */
export function refinementOutcome(entry: Refinement, index: number, offer: Offer) {
  if (entry.scope === 'proposal') {
    refuse('PROPOSAL_NOT_FOUND', 'This seller makes no proposals.', `refine[${index}].proposal_id`);
  }
  const notes = 'Products are ordered by the words of the ask. Their terms do not change.';
  if (entry.scope === 'request') return { scope: entry.scope, status: 'partial', notes } as const;

  const { scope, product_id, ask } = entry;
  if (!offer.findProduct(product_id)) {
    return { scope, product_id, status: 'unable', notes: 'There is no such product.' } as const;
  }
  if (ask) return { scope, product_id, status: 'partial', notes } as const;
  return { scope, product_id, status: 'applied' } as const;
}
