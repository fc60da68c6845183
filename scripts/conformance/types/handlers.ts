// Handlers that must compile, and handlers that hide an undeclared field in some way.

const products = (list: string) =>
  `getProducts.implement(async () => ({ cache_scope: 'public', products: ${list} }));`;
const annotated = (reply: string) =>
  `getProducts.implement(async (): Promise<GetProductsResponse> => ${reply});`;
const whole = (list: string) =>
  `({ status: 'completed', cache_scope: 'public', products: ${list} })`;
const price = `pricing_option_id: 'p', currency: 'USD'`;

export const accepted = {
  'values that have the type of the spec': products('[product]'),
  'enum strings and tags in a literal': products(
    `rows.map(({ id }) => ({ ...product, name: id, delivery_type: 'guaranteed', pricing_options: [{ ${price}, pricing_model: 'cpm' }] }))`,
  ),
  'any key in ext': products(`[{ ...product, ext: { acme: { tier: 1 } } }]`),
  'an interface in ext': `interface Extras { vendor: string } const extras: Extras = { vendor: '' }; ${products('[{ ...product, ext: extras }]')}`,
  'a readonly value': `const reply = { ...buy, packages: [{ package_id: 'a' }] } as const; createMediaBuy.implement(() => reply);`,
  'a reply for each branch': `createMediaBuy.implement(async (request, context) => { if (flag) return context.submit(); if (request.po_number) return { errors: [{ code: 'X', message: '' }] }; return { ...buy, packages: [] }; });`,
  'a reply from a transaction': `createMediaBuy.implement((_, context) => context.commit(async () => ({ ...buy, packages: rows.map(({ id }) => ({ package_id: id, pacing: 'even' })) })));`,
  'a handler that only throws': `getProducts.stub(() => { throw new Error('Not yet.'); });`,
  'a handler that wraps another': `const core = createMediaBuy.implement(() => ({ ...buy, packages: [] })); createMediaBuy.implement((request, context) => core.run(request, context));`,
  'a tag that is one of two': products(
    `[{ ...product, pricing_options: [{ ${price}, pricing_model: flag ? 'cpm' : 'cpc' }] }]`,
  ),
  'exact in a transaction': `createMediaBuy.implement((_, context) => context.commit(async () => exact({ ...buy, packages: [{ package_id: 'a' }] })));`,
  'enum strings in a .map() in exact': `getProducts.implement(async () => exact({ cache_scope: 'public', products: rows.map(() => ({ ...product, delivery_type: 'guaranteed' })) }));`,
  'an annotated handler': annotated(whole('[product]')),
  'an annotated handler that uses exact': annotated(`exact${whole('[product]')}`),
};

const undeclared = (path: string) => `"${path} is not a declared field: `;
/** The code, and a part of its error. */
export const refused: Record<string, [string, string]> = {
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
  'in a spread, with exact': [
    `const more = { nmae: '' }; const mine: Product = exact({ ...product, ...more }); void mine;`,
    undeclared('nmae'),
  ],
  'in a variable, with exact': [
    `const row = { ...product, nmae: '' }; const mine: Product = exact(row); void mine;`,
    undeclared('nmae'),
  ],
  'in the second of two items, with exact': [
    `const mine: Product[] = exact([product, { ...product, nmae: '' }]); void mine;`,
    `["nmae is not a declared field: did you mean name?"]`,
  ],
  'of type any, with exact': [
    `const mine: Product = exact({ ...product, nmae: JSON.parse('1') }); void mine;`,
    undeclared('nmae'),
  ],
  'in place of a required one': [
    `getMediaBuyDelivery.implement(async () => ({ reporting_period: period, currency: 'USD', deliveries: [] }));`,
    `${undeclared('deliveries')}did you mean media_buy_deliveries?"'`,
  ],
  'that is missing': [
    `createMediaBuy.implement(async () => ({ ...buy, packages: [{ budget: 1 }] }));`,
    `'"packages[].package_id is missing: add a string"'`,
  ],
  'with a wrong value': [
    products(`[{ ...product, delivery_type: 'garanteed' }]`),
    `'"products[].delivery_type cannot be 'garanteed': `,
  ],
};
