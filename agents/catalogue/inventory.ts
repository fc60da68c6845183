import { isRecord, pointerSegment } from '../../runtime/json.js';
import { nearest } from '../../runtime/validation/nearest.js';
import { catalogueIdOf } from '../base/ids.js';
import type { Capacity, Catalogue } from '../model/catalogue.js';
import type { Product } from '../spec/index.js';
import type { Mistake } from './json-file.js';

const MEASURES = ['slots', 'impressions_per_day'];

/** Nothing for a product that is not counted. An exclusive one has one slot, unless it is given more. */
export function capacityOf(
  { inventory = {} }: Pick<Catalogue, 'inventory'>,
  { product_id, exclusivity }: Pick<Product, 'product_id' | 'exclusivity'>,
): Capacity | undefined {
  const id = catalogueIdOf(product_id);
  const stated = Object.hasOwn(inventory, id) ? inventory[id] : undefined;
  return exclusivity === 'exclusive' ? { slots: 1, ...stated } : stated;
}

/** A slip here would leave a product uncounted, and so sold without end. */
export function inventoryMistakes(catalogue: Catalogue): Generator<Mistake> {
  return entryMistakes(catalogue, 'inventory', function* (capacity, pointer) {
    const entries = isRecord(capacity) ? Object.entries(capacity) : [];
    if (entries.length === 0) yield { pointer, message: `must have ${MEASURES.join(' or ')}` };
    for (const [key, count] of entries) {
      const at = `${pointer}/${pointerSegment(key)}`;
      if (!MEASURES.includes(key))
        yield { pointer: at, message: `is not ${MEASURES.join(' or ')}` };
      else if (!Number.isSafeInteger(count) || Number(count) < 0) {
        yield { pointer: at, message: 'must be a whole number, 0 or more' };
      }
    }
  });
}

/** Checks a part of the catalogue that has an entry for some of its products. */
export function* entryMistakes(
  catalogue: Catalogue,
  part: 'inventory' | 'countries',
  check: (entry: unknown, pointer: string) => Iterable<Mistake>,
): Generator<Mistake> {
  const { [part]: entries = {}, products } = catalogue;
  if (!isRecord(entries)) {
    yield { pointer: `/${part}`, message: 'must be an object, with product ids as its keys' };
    return;
  }
  const ids = new Set(products.map((product) => product.product_id));
  for (const [id, entry] of Object.entries<unknown>(entries)) {
    const pointer = `/${part}/${pointerSegment(id)}`;
    if (!ids.has(id)) {
      const likely = nearest(id, [...ids]);
      yield { pointer, message: `is not a product${likely ? `. Did you mean ${likely}?` : ''}` };
    }
    yield* check(entry, pointer);
  }
}
