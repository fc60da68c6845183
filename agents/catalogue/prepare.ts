import type { Catalogue } from '../model/catalogue.js';
import { withBothShapes } from './both-shapes.js';

/** The catalogue as it is served. It is frozen, so each product is checked and serialised once. */
export function prepareCatalogue(catalogue: Catalogue): Catalogue {
  const products = catalogue.products.map((each) => withBothShapes(each, catalogue.formats));
  const text = JSON.stringify({ ...catalogue, products });
  return JSON.parse(text, (_key, value: unknown) => Object.freeze(value)) as Catalogue;
}
