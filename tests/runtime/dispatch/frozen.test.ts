// Frozen list items are checked and serialised once. Nothing that can still change may be.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { getProducts } from '../../../generated/tools/get-products.js';
import { succeed } from '../../../runtime/dispatch/success.js';
import { createToolServer, pruneUndeclared } from '../../../runtime/internal.js';
import { callResult } from '../../../runtime/mcp/results.js';
import { textOf } from '../../../runtime/rpc/exchange.js';
import { recalling } from '../../../runtime/validation/constants.js';
import { items } from '../../../runtime/validation/index.js';
import { productsFor } from '../../../scripts/bench/server/subjects/products.js';

function deepFreeze(value) {
  if (typeof value === 'object' && value) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

const newProduct = () => productsFor({ brief: '1' }).products[0];

/** Returns a function that serves the given reply through the guard. */
function guarded() {
  let reply;
  const handlers = { products: getProducts.implement(() => reply) };
  const server = createToolServer({ tools: [], handlers }, { env: { LOG_LEVEL: 'silent' } });
  return (fields) => {
    reply = { status: 'completed', cache_scope: 'public', ...fields };
    const input = { buying_mode: 'wholesale' };
    return server.call({ tool: 'get_products', input, caller: { id: 'ann' } });
  };
}

test('any mix of frozen and other items is sent as JSON.stringify would send it', () => {
  const value = fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' });
  const item = fc.oneof(
    value,
    value.map((each) => deepFreeze({ each })),
    fc.constant(undefined),
  );
  const list = fc.array(item);
  const long = fc.string({ unit: 'binary' }).map((text) => `${text}"\\\n`.repeat(3000));
  const reply = fc.oneof(
    list,
    fc.dictionary(fc.string(), fc.oneof(list, item, long), { maxKeys: 4 }),
  );
  const property = fc.property(reply, (sent) => {
    const json = JSON.stringify(sent);
    const content = [{ type: 'text', text: json }];
    for (const outcome of [succeed(sent), succeed(sent)]) {
      assert.is(outcome.json, json);
      const expected = JSON.stringify({ content, structuredContent: sent });
      assert.is(textOf(callResult(outcome, false, '{', '}')), expected);
    }
  });
  fc.assert(property, { seed: 18, numRuns: 200 });
});

test('copies of a frozen item are sent as they are, whatever each adds, changes or drops', () => {
  const key = fc.constantFrom('a', 'b', 'c', 'd', '7', '__proto__');
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant(undefined));
  const fields = fc.dictionary(key, value, { maxKeys: 3 });
  const property = fc.property(fields, fields, fc.array(fields), (first, last, changes) => {
    const original = deepFreeze({ ...first, parts: [{}], ...last });
    for (const change of [...changes, {}]) {
      const list = [
        { ...original, ...change },
        { ...change, ...original },
        { ...change, parts: original.parts },
      ];
      for (const item of list) assert.is(succeed([item]).json, JSON.stringify([item]));
    }
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
});

test('a frozen item that has passed a check is not put to it again', () => {
  const list = [deepFreeze({ a: {} }), Object.freeze({ a: {} })];
  succeed(list);
  const checked = [];
  const passes = (item) => checked.push(list.indexOf(item)) > 0;
  const validate = (check) => recalling((value) => items(value, check), list);
  assert.equal([validate(passes), validate(passes), checked], [true, true, [0, 1, 1]]);
  assert.is(
    validate((item) => item !== list[0]),
    false,
  );
});

test('in a copy of a frozen item, what its lists hold is checked only once', () => {
  const copy = { ...deepFreeze({ parts: [{}] }), note: 'new' };
  succeed([copy]);
  let checks = 0;
  const passes = () => ++checks > 0;
  for (let round = 0; round < 3; round++) recalling((value) => items(value, passes), copy.parts);
  assert.is(checks, 1);
});

test('what can still change is read and checked on every call', async () => {
  let name;
  const nested = newProduct();
  const changers = {
    shallow: Object.freeze({ ...newProduct(), pricing_options: nested.pricing_options }),
    copy: { ...deepFreeze(newProduct()), pricing_options: nested.pricing_options },
    getter: deepFreeze(Object.defineProperty(newProduct(), 'name', { get: () => name })),
  };
  const serve = guarded();
  for (const product of Object.values(changers)) {
    for (const next of ['one', 'two', 'three', 4]) {
      name = nested.pricing_options[0].pricing_option_id = next;
      const outcome = await serve({ products: [product] });
      assert.is(outcome.ok, next !== 4);
      if (outcome.ok) assert.match(outcome.json, `"${next}"`);
    }
  }
  const date = Object.freeze(new Date(0));
  const dated = [Object.freeze({ date })];
  succeed(dated);
  date.setUTCFullYear(2001);
  assert.match(succeed(dated).json, '2001');
});

test('a frozen item is still pruned, and still refused where it does not belong', async () => {
  const [clean, leaky] = deepFreeze([newProduct(), { ...newProduct(), margin: 0.4 }]);
  succeed([leaky]);
  const serve = guarded();
  for (let round = 0; round < 3; round++) {
    assert.equal(JSON.parse((await serve({ products: [clean, leaky] })).json).products, [
      clean,
      clean,
    ]);
    const moved = { ...clean, format_ids: clean.pricing_options };
    assert.is((await serve({ products: [{ ...clean }, moved] })).code, 'CONFIGURATION_ERROR');
    assert.is((await serve({ products: [], proposals: [clean] })).code, 'CONFIGURATION_ERROR');
  }
});

test('a frozen item does not count as clean because the walk gave up before it', () => {
  const table = () => ({ items: { nested: { next: table } } });
  const leaky = deepFreeze({ margin: 0.4 });
  const cyclic = [];
  cyclic.push({ next: cyclic }, leaky);
  succeed([leaky]);
  assert.is(pruneUndeclared(table, cyclic).value, undefined);
  assert.equal(pruneUndeclared(table, [leaky]).value, [{}]);
});

test.run();
