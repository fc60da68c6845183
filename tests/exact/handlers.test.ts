import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { Snippets } from '../../scripts/conformance/types/snippets.js';
import { adcpTree, tempFolder } from '../support/tree.js';

const preamble = `
import { exact } from 'adcp-codegen/runtime';
import { createMediaBuy } from './generated/tools/create-media-buy.js';
import { getMediaBuyDelivery } from './generated/tools/get-media-buy-delivery.js';
import { getProducts } from './generated/tools/get-products.js';
import type { Product } from './generated/types/core/product.js';
import type { GetProductsResponse } from './generated/types/media-buy/get-products-response.js';
declare const product: Product;
declare const rows: { id: string }[];
declare const period: { start: string; end: string };
declare const buy: { media_buy_id: string; confirmed_at: string; revision: number };
declare const flag: boolean;
interface Extras { vendor: string }
declare const extras: Extras;`;

const products = (list) =>
  `getProducts.implement(async () => ({ cache_scope: 'public', products: ${list} }));`;
const annotated = (reply) =>
  `getProducts.implement(async (): Promise<GetProductsResponse> => ${reply});`;
const whole = (list) => `({ status: 'completed', cache_scope: 'public', products: ${list} })`;
const price = `pricing_option_id: 'p', currency: 'USD'`;

const accepted = {
  'values that have the type of the spec': products('[product]'),
  'enum strings and tags in a literal': products(
    `rows.map(({ id }) => ({ ...product, name: id, delivery_type: 'guaranteed', pricing_options: [{ ${price}, pricing_model: 'cpm' }] }))`,
  ),
  'any key in ext': products(`[{ ...product, ext: { acme: { tier: 1 } } }]`),
  'an interface in ext': products(`[{ ...product, ext: extras }]`),
  'a readonly value': `const reply = { ...buy, packages: [{ package_id: 'a' }] } as const; createMediaBuy.implement(() => reply);`,
  'a reply for each branch': `createMediaBuy.implement(async (request, context) => { if (flag) return context.submit(); if (request.po_number) return { errors: [{ code: 'X', message: '' }] }; return { ...buy, packages: [] }; });`,
  'a reply from a transaction': `createMediaBuy.implement((_, context) => context.commit(async () => ({ ...buy, packages: rows.map(({ id }) => ({ package_id: id, pacing: 'even' })) })));`,
  'a handler that only throws': `getProducts.stub(() => { throw new Error('Not yet.'); });`,
  'an annotated handler': annotated(whole('[product]')),
  'an annotated handler that uses exact': annotated(`exact${whole('[product]')}`),
};

const undeclared = (path) => `"${path} is not a declared field"`;
const refused = {
  'in a literal': [
    `getProducts.stub(() => ({ cache_scope: 'public', products: [], sandbx: true }));`,
    undeclared('sandbx'),
  ],
  'in a variable': [
    `const mine = { ...product, nmae: '' }; ${products('[mine]')}`,
    undeclared('products[].nmae'),
  ],
  'in a spread': [
    `const more = { nmae: '' }; ${products('[{ ...product, ...more }]')}`,
    undeclared('products[].nmae'),
  ],
  'in a conditional spread': [
    products(`[{ ...product, ...(flag && { nmae: '' }) }]`),
    undeclared('products[].nmae'),
  ],
  'in a .map()': [
    products(
      `rows.map(({ id }) => ({ ...product, delivery_measurement: { notes: id, note: id } }))`,
    ),
    undeclared('products[].delivery_measurement.note'),
  ],
  'of another arm': [
    products(
      `[{ ...product, pricing_options: [{ ${price}, pricing_model: 'cpm', event_type: 'lead' }] }]`,
    ),
    undeclared('products[].pricing_options[].event_type'),
  ],
  'in one of two returns': [
    `createMediaBuy.implement(async (_, context) => { if (flag) return context.submit(); return { ...buy, packages: [], totl: 1 }; });`,
    undeclared('totl'),
  ],
  'in a transaction': [
    `createMediaBuy.implement((_, context) => context.commit(async () => ({ ...buy, packages: [{ package_id: 'a', pace: 1 }] })));`,
    undeclared('packages[].pace'),
  ],
  'in a function with a return type of its own': [
    `const load = (): (Product & { cost: number })[] => []; ${products('load()')}`,
    undeclared('products[].cost'),
  ],
  'in a literal under an annotation': [
    annotated(whole(`[{ ...product, nmae: '' }]`)),
    `'nmae' does not exist`,
  ],
  'in a .map() under an annotation, with exact': [
    annotated(`exact${whole(`rows.map(({ id }) => ({ ...product, nmae: id }))`)}`),
    undeclared('products[].nmae'),
  ],
  'in place of a required one': [
    `getMediaBuyDelivery.implement(async () => ({ reporting_period: period, currency: 'USD', deliveries: [] }));`,
    `${undeclared('deliveries')} | "media_buy_deliveries is missing"`,
  ],
  'that is missing': [
    `createMediaBuy.implement(async () => ({ ...buy, packages: [{ budget: 1 }] }));`,
    `'"packages[].package_id is missing"'`,
  ],
  'with a wrong value': [
    products(`[{ ...product, delivery_type: 'garanteed' }]`),
    `'"products[].delivery_type cannot be 'garanteed'"'`,
  ],
};

let otherErrors;
const snippets = new Snippets();
const tools = ['get_products', 'create_media_buy', 'get_media_buy_delivery'];

for (const [name, code] of Object.entries(accepted)) {
  const errors = snippets.add(code);
  test(`accepts ${name}`, () => assert.is(errors(), ''));
}

for (const [name, [code, message]] of Object.entries(refused)) {
  const errors = snippets.add(code);
  test(`refuses a field ${name}`, () => {
    assert.ok(errors().includes(message), errors());
    assert.ok(errors().length < 320, errors());
  });
}

test.before(async () => {
  const project = { ...loadConfig(tempFolder()), schemas: adcpTree, tools };
  await generate(project);
  otherErrors = snippets.compile(project.root, [preamble]);
});

test('the rest of the project compiles', () => assert.is(otherErrors, ''));

test.run();
