import type { Product } from '../../generated/types/core/product.js';
import type { DeliveryType } from '../../generated/types/enums/delivery-type.js';

const FILLER = new Set(['and', 'for', 'the', 'with', 'from', 'that', 'all', 'per']);

/**
 * Orders products by the words that they share with a brief, then by the buyer's preferred
 * delivery types. Nothing is left out. A search index or a language model would go here.
 */
export function rankProducts(
  products: Product[],
  brief: string,
  preferred: readonly DeliveryType[] = [],
): Product[] {
  const wanted = wordsOf(brief);
  const preference = ({ delivery_type }: Product) =>
    [...preferred, delivery_type].indexOf(delivery_type);
  return products
    .map((product) => ({
      product,
      shared: wordsIn(product).filter((word) => wanted.has(word)),
    }))
    .sort(
      (a, b) => b.shared.length - a.shared.length || preference(a.product) - preference(b.product),
    )
    .map(({ product, shared }) =>
      shared.length > 0
        ? { ...product, brief_relevance: `Matches ${shared.join(', ')}.` }
        : product,
    );
}

const productWords = new WeakMap<Product, string[]>();

function wordsIn(product: Product): string[] {
  const { name, description, channels } = product;
  const words = productWords.get(product) ?? [
    ...wordsOf([name, description, channels].flat().join(' ')),
  ];
  productWords.set(product, words);
  return words;
}

function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)));
}
