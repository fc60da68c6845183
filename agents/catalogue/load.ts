import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isRecord } from 'adcp-codegen/runtime/internal';
import {
  getProducts,
  listCreativeFormats,
  validateFormat,
  validateProduct,
} from '../spec/index.js';
import { inCoreNames } from '../spec/mapping.js';
import { asShown } from '../spec/replies.js';
import type { Catalogue } from '../model/catalogue.js';
import { checkDecisions } from '../requests/start.js';
import { countryMistakes } from './countries.js';
import { formatKey, isOwnFormat, withAgentUrl } from './formats.js';
import { inventoryMistakes } from './inventory.js';
import { type Mistake, readJsonFile } from './json-file.js';

const KEYS = ['agent_url', 'formats', 'products', 'inventory', 'countries'];
const SPECIALISM_OF = { guaranteed: 'sales-guaranteed', non_guaranteed: 'sales-non-guaranteed' };

/** Where a catalogue came from, so that it can be loaded again. */
export interface Origin {
  path: string;
  specialisms: readonly string[];
  stamp: string;
  json: string;
}

const origins = new WeakMap<Catalogue, Origin>();

/** Nothing for a catalogue that code has made or changed: loading the file would undo that. */
export function originOf(catalogue: Catalogue): Origin | undefined {
  const origin = origins.get(catalogue);
  return origin?.json === JSON.stringify(catalogue) ? origin : undefined;
}

/** Changes whenever the file is written, replaced or removed. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return 'unreadable';
  }
}

/** Throws a `SettingError` that lists every mistake. Keeps the products of the claimed specialisms. */
export function loadCatalogue(path: string, specialisms: readonly string[]): Catalogue {
  checkDecisions();
  const stamp = stampOf(path);
  const file = readJsonFile(path);
  file.reject(outlineMistakes(file.value));
  const named = inCoreNames('list_creative_formats', file.value as Catalogue, 'replies');
  const written = inCoreNames('get_products', named, 'replies') as Catalogue;
  const catalogue = withAgentUrl(written, written.agent_url);
  file.reject(specMistakes(catalogue));
  file.reject([
    ...businessMistakes(catalogue),
    ...inventoryMistakes(catalogue),
    ...countryMistakes(catalogue),
  ]);

  const claimsEither = Object.values(SPECIALISM_OF).some((each) => specialisms.includes(each));
  const products = catalogue.products.filter(
    (product) => !claimsEither || specialisms.includes(SPECIALISM_OF[product.delivery_type]),
  );
  if (products.length === 0) {
    file.reject([
      { pointer: '/products', message: `has no product for ${specialisms.join(' or ')}` },
    ]);
  }
  const loaded = { ...catalogue, products };
  origins.set(loaded, { path: resolve(path), specialisms, stamp, json: JSON.stringify(loaded) });
  return loaded;
}

function* outlineMistakes(value: unknown): Generator<Mistake> {
  if (!isRecord(value)) {
    yield { pointer: '', message: `must be an object with ${KEYS.join(', ')}` };
    return;
  }
  for (const key of Object.keys(value).filter((each) => !KEYS.includes(each))) {
    yield { pointer: `/${key}`, message: `is not one of ${KEYS.join(', ')}` };
  }
  if (typeof value.agent_url !== 'string' || !URL.canParse(value.agent_url)) {
    yield { pointer: '/agent_url', message: 'must be the URL of this seller' };
  }
  for (const key of ['formats', 'products'].filter((each) => !Array.isArray(value[each]))) {
    yield { pointer: `/${key}`, message: 'must be an array' };
  }
}

/** Checks what a buyer would see, so that a field which a later spec renames needs no edit. */
function* specMistakes(catalogue: Catalogue): Generator<Mistake> {
  const formats = asShown(listCreativeFormats, 'formats', catalogue.formats);
  const products = asShown(getProducts, 'products', catalogue.products);
  for (const { pointer, likely } of [...formats.undeclared, ...products.undeclared]) {
    const hint = likely ? `. Did you mean ${likely}?` : '';
    yield { pointer, message: `is not a field in the spec${hint}` };
  }
  for (const [index, format] of formats.items.entries()) {
    yield* under(`/formats/${index}`, validateFormat(format));
  }
  for (const [index, product] of products.items.entries()) {
    yield* under(`/products/${index}`, validateProduct(product));
  }
}

function* businessMistakes(catalogue: Catalogue): Generator<Mistake> {
  const { formats, products } = catalogue;
  const formatKeys = formats.map((format) => formatKey(format.format_id));
  yield* under('/formats', repeats(formatKeys, 'format_id'));
  const productIds = products.map((product) => product.product_id);
  yield* under('/products', repeats(productIds, 'product_id'));

  for (const [index, product] of products.entries()) {
    const pointer = `/products/${index}`;
    const optionIds = product.pricing_options.map((option) => option.pricing_option_id);
    yield* under(`${pointer}/pricing_options`, repeats(optionIds, 'pricing_option_id'));
    for (const [place, id] of (product.format_ids ?? []).entries()) {
      if (isOwnFormat(id, catalogue) && !formatKeys.includes(formatKey(id))) {
        yield { pointer: `${pointer}/format_ids/${place}`, message: 'is not among the formats' };
      }
    }
  }
}

function* repeats(ids: string[], field: string): Generator<Mistake> {
  const seen = new Set<string>();
  for (const [index, id] of ids.entries()) {
    if (seen.has(id)) yield { pointer: `/${index}/${field}`, message: 'is already in use' };
    seen.add(id);
  }
}

function* under(prefix: string, mistakes: Iterable<Mistake>): Generator<Mistake> {
  for (const { pointer, message } of mistakes) yield { pointer: prefix + pointer, message };
}
