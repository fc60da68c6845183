import type { GetProductsRequest, Product } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import type { Offer } from '../model/catalogue.js';
import type { Rules } from '../model/rules.js';
import { catalogueIdOf } from '../base/ids.js';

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
      named.flatMap((each) =>
        (each.action ?? 'include') === action ? catalogueIdOf(each.product_id) : [],
      ),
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

/** Tells the buyer how far each change request was met. `found` is the answer, on all its pages. */
export function refinementOutcomes(refine: Refinement[], found: Product[], offer: Offer) {
  const foundIds = new Set(found.map((product) => catalogueIdOf(product.product_id)));
  return refine.map((entry, index) => outcomeOf(entry, index, foundIds, offer));
}

function outcomeOf(entry: Refinement, index: number, foundIds: Set<string>, offer: Offer) {
  if (entry.scope === 'proposal') {
    refuse(
      'PROPOSAL_NOT_FOUND',
      'get_products has made no such proposal.',
      `refine[${index}].proposal_id`,
    );
  }
  const notes = 'Products are ordered by the words of the ask. Their terms do not change.';
  if (entry.scope === 'request') return { scope: entry.scope, status: 'partial', notes } as const;

  const { scope, product_id, ask } = entry;
  if (!offer.findProduct(catalogueIdOf(product_id))) {
    return { scope, product_id, status: 'unable', notes: 'There is no such product.' } as const;
  }
  if ((entry.action ?? 'include') === 'include' && !foundIds.has(catalogueIdOf(product_id))) {
    const why = 'It does not pass the filters, is omitted by another entry, or has expired.';
    return { scope, product_id, status: 'unable', notes: why } as const;
  }
  if (ask) return { scope, product_id, status: 'partial', notes } as const;
  return { scope, product_id, status: 'applied' } as const;
}
