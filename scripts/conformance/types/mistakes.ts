import { writeSource } from './handler-project.js';

interface Mistake {
  tool: string;
  /** `// !` ends the faulty line. For a missing field, that is the first line of its object. */
  reply: string;
  /** The field and the fix. */
  says: RegExp;
}

const products = (fields: string, says: RegExp): Mistake => {
  return { tool: 'getProducts', reply: `{\ncache_scope: 'public',\n${fields}\n}`, says };
};
const product = (fields: string, says: RegExp) =>
  products(`products: [{\n...product,\n${fields}\n}],`, says);
const mapped = (fields: string, says: RegExp) =>
  products(`products: rows.map((row) => ({\n...product,\nname: row.id,\n${fields}\n})),`, says);
const pricing = (fields: string, says: RegExp) =>
  product(`pricing_options: [{ pricing_option_id: 'p',${fields}\n}],`, says);
const buy = (reply: string, says: RegExp): Mistake => ({ tool: 'createMediaBuy', reply, says });

export const mistakes: Record<string, Mistake> = {
  'a misspelt optional field': products(
    'products: [],\nsandbx: true, // !',
    /sandbx is not a declared field: did you mean sandbox\?/,
  ),
  'a required field in camel case': {
    tool: 'getProducts',
    reply: `{\nproducts: [],\ncacheScope: 'public', // !\n}`,
    says: /cacheScope is not a declared field: did you mean cache_scope\?/,
  },
  'a shortened name': {
    tool: 'getMediaBuyDelivery',
    reply: `{\nreporting_period: period,\ncurrency: 'USD',\ndeliveries: [], // !\n}`,
    says: /deliveries is not a declared field: did you mean media_buy_deliveries\?/,
  },
  'swapped letters in an item': product(
    `exclusivtiy: 'none', // !`,
    /exclusivtiy is not a declared field: did you mean exclusivity\?/,
  ),
  'a misspelt field in .map()': mapped(
    'brief_relevence: row.id, // !',
    /products\[\]\.brief_relevence is not a declared field: did you mean brief_relevance\?/,
  ),
  'a field of our own': product('margin: 0.2, // !', /margin is not a .*move it into ext/),
  'a field of another arm': pricing(
    `\ncurrency: 'USD',\npricing_model: 'cpm',\nevent_type: 'lead', // !`,
    /event_type is not a declared field: remove it/,
  ),
  'a missing field': {
    tool: 'getProducts',
    reply: '{ // !\nproducts: [],\n}',
    says: /cache_scope is missing: add '(public|account)' or '(public|account)'/,
  },
  'a missing field in an item': buy(
    '{\n...buy,\npackages: [{ // !\nbudget: 1,\n}],\n}',
    /packages\[\]\.package_id is missing: add a string/,
  ),
  'several missing fields': buy(
    `{ // !\nmedia_buy_id: 'a',\nconfirmed_at: '',\n}`,
    /lacks required fields: add (revision and packages|packages and revision)/,
  ),
  'a missing tag': pricing(` // !\ncurrency: 'USD',`, /pricing_model is missing: add '\w+', '/),
  'a misspelt enum value': product(
    `delivery_type: 'garanteed', // !`,
    /delivery_type cannot be 'garanteed': did you mean 'guaranteed'\?/,
  ),
  'an unknown enum value': buy(
    `{\n...buy,\npackages: [{\npackage_id: 'a',\npacing: 'fast', // !\n}],\n}`,
    /pacing cannot be 'fast': use (?=.*'even')(?=.*'asap')(?=.*'front_loaded')/,
  ),
  'a tag in capitals': pricing(
    `\ncurrency: 'USD',\npricing_model: 'CPM', // !`,
    /pricing_model cannot be 'CPM': did you mean 'cpm'\?/,
  ),
  'any string for an enum': mapped(
    'delivery_type: row.kind, // !',
    /delivery_type must be (?=.*'guaranteed')(?=.*'non_guaranteed').*not any string/,
  ),
  'a string for a number': pricing(
    `\ncurrency: 'USD',\npricing_model: 'cpm',\nfixed_price: '12', // !`,
    /fixed_price must be a number, not a string/,
  ),
  'a Date for a timestamp': product(
    'expires_at: new Date(), // !',
    /expires_at must be a string, not a Date: call toISOString\(\)/,
  ),
  "a database's null": product(
    'brief_relevance: rows[0]!.note, // !',
    /brief_relevance must be a string, not null: add `\?\? undefined`/,
  ),
  'undefined in a required field': buy(
    '{\n...buy,\npackages: [],\nrevision: rows[0]?.price, // !\n}',
    /revision may be undefined, but must be a number/,
  ),
  'one value for a list': product(`channels: 'display', // !`, /channels must be an array/),
  'an object for a list': products(
    'products: product, // !',
    /products must be an array, not an object/,
  ),
  'a forgotten await': products('products: load(), // !', /products is a promise: await it/),
  'errors beside a success': buy(
    `{\n...buy,\npackages: [],\nerrors: [], // !\n}`,
    /errors is not allowed beside the other fields: remove it/,
  ),
};

/** How a handler returns its reply. */
export const styles = {
  plain: (reply: string) => `(${reply})`,
  exact: (reply: string) => `exact(${reply})`,
};
export type Style = keyof typeof styles;

const maxMessageLength = 300;

/** Writes a handler for each mistake and style. The result judges what `tsc` then printed. */
export function writeMistakes(root: string) {
  const trials = Object.entries(mistakes).flatMap(([name, { tool, reply, says }], index) =>
    Object.entries(styles).map(([style, wrap]) => {
      const code = `${tool}.implement(async () => {\nreturn ${wrap(reply)};\n});`;
      const file = `mistake-${index}-${style}`;
      writeSource(root, file, code);
      const line = code.split('\n').findIndex((text) => text.endsWith('// !')) + 1;
      return { name, style: style as Style, says, file, line };
    }),
  );
  return (output: string) => {
    const errors = output.trim().split(/\n(?=\S)/);
    return trials.map(({ name, style, says, file, line }) => {
      const own = errors.filter((error) => error.startsWith(`${file}.ts(`));
      const [, at, message = ''] = /\((\d+),\d+\): error (.*)/s.exec(own[0] ?? '') ?? [];
      const isOneProblem = own.length === 1 && !message.includes('" | "');
      const isClear = isOneProblem && says.test(message) && message.length < maxMessageLength;
      return { name, style, message, isClear, isOnLine: Number(at) === line };
    });
  };
}
