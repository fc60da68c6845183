import { isRecord } from 'adcp-codegen/runtime/internal';
import { countryFault } from '../base/codes.js';
import type { Catalogue } from '../model/catalogue.js';
import type { Product } from '../spec/index.js';
import { entryMistakes } from './inventory.js';
import type { Mistake } from './json-file.js';

/** AdCP's product has no field for where it runs, so buyers see that in `ext.coverage`. */
export function withCountries(product: Product, { countries = {} }: Catalogue): Product {
  if (!Object.hasOwn(countries, product.product_id)) return product;
  const coverage = { countries: countries[product.product_id] };
  return { ...product, ext: { ...product.ext, coverage } };
}

/** Nothing for a product that runs everywhere. */
export function countriesOf({ ext }: Product): string[] | undefined {
  const countries = isRecord(ext?.coverage) && ext.coverage.countries;
  return Array.isArray(countries) ? (countries as string[]) : undefined;
}

export function countryMistakes(catalogue: Catalogue): Generator<Mistake> {
  return entryMistakes(catalogue, 'countries', function* (codes, pointer) {
    const list: unknown[] = Array.isArray(codes) ? codes : [];
    if (list.length === 0) yield { pointer, message: 'must list countries, such as ["US"]' };
    for (const [index, code] of list.entries()) {
      const message = countryFault(typeof code === 'string' ? code : JSON.stringify(code));
      if (message) yield { pointer: `${pointer}/${index}`, message };
    }
  });
}
