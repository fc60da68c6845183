import type { Editor } from './editors.js';
import { preamble, writeSource } from './handler-project.js';

/** `§` is the cursor. */
type Place = { code: string } & (
  { offers: string[]; omits?: string[]; isInCallback?: true } | { shows: RegExp }
);

const handler = (reply: string) => `getProducts.implement(async () => ${reply});`;
const products = (list: string) => `({ cache_scope: 'public', products: ${list} })`;
const price = (fields: string) =>
  products(`[{ ...product, pricing_options: [{ pricing_option_id: 'p', ${fields} }] }]`);
const productFields = ['product_id', 'pricing_options', 'forecast'];

/** Each is tried as it is and within `exact`. */
const replies: Record<string, Place> = {
  'an empty reply': { code: '({ § })', offers: ['products', 'cache_scope', 'pagination'] },
  'a half-written reply': { code: '({ products: [], § })', offers: ['cache_scope', 'pagination'] },
  'a half-written name': { code: '({ prod§ })', offers: ['products'] },
  'beside a mistake': {
    code: `({ cache_scope: 'public', sandbx: true, products: [{ § }] })`,
    offers: productFields,
  },
  'an item': { code: products('[{ § }]'), offers: productFields },
  'three levels down': {
    code: products('[{ ...product, reporting_capabilities: { § } }]'),
    offers: ['timezone', 'available_metrics'],
  },
  '.map()': {
    code: products('rows.map((row) => ({ name: row.id, § }))'),
    offers: productFields,
    isInCallback: true,
  },
  '.map() in an annotated .map()': {
    code: products(
      'rows.map((): Product => exact({ ...product, placements: rows.map(() => ({ § })) }))',
    ),
    offers: ['placement_id'],
  },
  "a union's arm": {
    code: price(`pricing_model: 'cpa', §`),
    offers: ['event_type', 'currency'],
    omits: ['max_bid'],
  },
  "a tag's values": { code: price(`pricing_model: '§'`), offers: ['cpm', 'flat_rate'] },
  "an enum's values": {
    code: products(`[{ ...product, delivery_type: '§' }]`),
    offers: ['guaranteed', 'non_guaranteed'],
  },
  'hover on a list': {
    code: `({ cache_scope: 'public', prod§ucts: [] })`,
    shows: /matching products/i,
  },
  'hover on an optional field': {
    code: `({ cache_scope: 'public', products: [], sand§box: true })`,
    shows: /simulated data/i,
  },
  'hover in an item': {
    code: products(`[{ ...product, product§_id: 'a' }]`),
    shows: /identifier for the product/i,
  },
  "hover in a union's arm": {
    code: price(`pricing_model: 'cpm', currency: 'USD', fixed§_price: 1`),
    shows: /fixed price/i,
  },
};

export const places: Record<string, Place> = {
  ...Object.fromEntries(
    Object.entries(replies).flatMap(([name, place]) => [
      [name, { ...place, code: handler(place.code) }],
      [`${name}, in exact`, { ...place, code: handler(`exact${place.code}`) }],
    ]),
  ),
  'a return in a block': {
    code: 'getProducts.implement(async (request) => { if (request.brief) return whole; return { § }; });',
    offers: ['products'],
  },
  'a handler that is not async': {
    code: 'getProducts.implement(() => ({ § }));',
    offers: ['products'],
  },
  'a transaction': {
    code: 'createMediaBuy.implement((_, context) => context.commit(async () => ({ § })));',
    offers: ['media_buy_id', 'packages'],
  },
  'the request': {
    code: 'getProducts.implement(async (request) => { request.filters?.§ });',
    offers: ['delivery_type', 'channels'],
  },
  'hover on the request': {
    code: 'getProducts.implement(async (request) => { void request.bri§ef; return whole; });',
    shows: /natural language/i,
  },
};

/** Writes a file for each place. The result asks an editor about one, and says what was wrong. */
export function writePlaces(root: string) {
  const files = new Map(
    Object.entries(places).map(([name, { code }], index) => {
      return [name, writeSource(root, `place-${index}`, code.replace('§', ''))];
    }),
  );
  return async (editor: Editor, name: string): Promise<string> => {
    const [place, file] = [places[name], files.get(name)];
    if (!place || !file) throw new Error(`There is no place called ${name}.`);
    const cursor = { file, line: 0, character: preamble.length + place.code.indexOf('§') };
    if ('shows' in place) {
      const text = await editor.hover(cursor);
      return place.shows.test(text) ? '' : `shows "${text}"`;
    }
    // In a callback within a callback, TypeScript 5.9 has no context until it is asked again.
    if (editor.isTsserver && place.isInCallback) await editor.complete(cursor);
    const offered = await editor.complete(cursor);
    const isRight =
      place.offers.every((word) => offered.includes(word)) &&
      !place.omits?.some((word) => offered.includes(word));
    return isRight ? '' : `offers [${offered.join(' ')}]`;
  };
}
