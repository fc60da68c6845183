import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fieldTableOf } from '../../../generator/emit/fields/index.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';
import { pruneUndeclared } from '../../../runtime/fields/index.js';
import { object, project } from '../../support/project.js';
import { number, rule, text } from './workbench.js';

const list = (items) => ({ type: 'array', items });
const report = object({
  media_buy_deliveries: list(object({ spend: number, 'a/b~': object({ clicks: number }) })),
  by_day: { type: 'object', additionalProperties: object({ spend: number }) },
  ext: { type: 'object' },
  pair: { type: 'array', prefixItems: [object({ from: text }), object({ to: text })] },
  next: list({ $ref: '#' }),
  ['__proto__']: object({ depth: number }),
  $table: object({ legs: number }),
});
const table = fieldTableOf(loadModelFromFiles({ 'root.json': report }).model.documents[0].root);
const pointers = (value) => pruneUndeclared(table, value).undeclared.map(({ pointer }) => pointer);

test('a clean value comes back as it is', () => {
  const value = { by_day: { monday: { spend: 1 } }, ext: { a: { b: 1 } }, absent: undefined };
  const { value: pruned, undeclared } = pruneUndeclared(table, value);
  assert.is(pruned, value);
  assert.equal(undeclared, []);
});

test('an open object loses nothing, but a near miss of an absent field is reported', () => {
  const tool = { ...object({ title: text, name: text }, []), additionalProperties: true };
  const { root } = loadModelFromFiles({ 'root.json': list(tool) }).model.documents[0];
  const value = [{ name: '', nmae: '', titel: '', own: { any: 1 } }];
  const pruned = pruneUndeclared(fieldTableOf(root), value);
  assert.is(pruned.value, value);
  assert.equal(pruned.undeclared, []);
  assert.equal(pruned.nearMisses, [{ pointer: '/0/titel', likely: 'title' }]);
});

test("a failed condition's arm does not shelter a value that meets the condition", () => {
  const isRefused = object({ result: object({ status: { const: 'refused' } }) });
  const refusal = { properties: { result: { $ref: 'refusal.json' } } };
  const { documents } = loadModelFromFiles({
    'reply.json': { ...object({ result: { type: 'object' } }), ...rule(isRefused, refusal) },
    'refusal.json': object({ status: text, reason: text }),
  }).model;
  const reply = fieldTableOf(documents.find(({ path }) => path === 'reply.json').root);
  const found = (status) => pruneUndeclared(reply, { result: { status, raeson: '' } }).undeclared;
  assert.equal(found('refused'), [{ pointer: '/result/raeson', likely: 'reason' }]);
  assert.equal(found('done'), []);
});

test('only the way to an undeclared field is copied', () => {
  const [clean, faulty] = [{ spend: 1 }, { spnd: 2, 'a/b~': { clicks: 1, x: 1 } }];
  const value = { media_buy_deliveries: [clean, faulty], ext: {} };
  const before = structuredClone(value);
  const { value: pruned, undeclared } = pruneUndeclared(table, value);
  assert.equal(value, before);
  assert.equal(pruned, { media_buy_deliveries: [clean, { 'a/b~': { clicks: 1 } }], ext: {} });
  assert.is(pruned.media_buy_deliveries[0], clean);
  assert.equal(undeclared, [
    { pointer: '/media_buy_deliveries/1/spnd', likely: 'spend' },
    { pointer: '/media_buy_deliveries/1/a~1b~0/x' },
  ]);
});

test('a name that lost words is still recognised', () => {
  assert.equal(pruneUndeclared(table, { deliveries: [] }).undeclared, [
    { pointer: '/deliveries', likely: 'media_buy_deliveries' },
  ]);
});

test('the values of maps and the slots of tuples are checked', () => {
  const value = { by_day: { monday: { cost: 1 } }, pair: [{ to: '' }, { to: '' }, { any: 1 }] };
  assert.equal(pointers(value), ['/by_day/monday/cost', '/pair/0/to']);
});

test('keys that objects inherit are plain data', () => {
  const value = JSON.parse('{"__proto__":{"depth":1,"x":1},"constructor":1,"toString":{}}');
  const { value: pruned } = pruneUndeclared(table, value);
  assert.is(JSON.stringify(pruned), '{"__proto__":{"depth":1}}');
  assert.is(Object.getPrototypeOf(pruned), Object.prototype);
});

test('an object is checked by what its toJSON gives', () => {
  class Row {
    spend = 1;
    toJSON() {
      return { spend: this.spend, margin: 0.4 };
    }
  }
  const { value, undeclared } = pruneUndeclared(table, { media_buy_deliveries: [new Row()] });
  assert.is(JSON.stringify(value), '{"media_buy_deliveries":[{"spend":1}]}');
  assert.equal(undeclared, [{ pointer: '/media_buy_deliveries/0/margin' }]);
});

test('a cyclic or bottomless value is not let through', () => {
  const cyclic = { next: [] };
  cyclic.next.push(cyclic, cyclic);
  let deep = { secret: 1 };
  for (let level = 0; level < 100_000; level++) deep = { next: [deep] };
  assert.is(pruneUndeclared(table, cyclic).value, undefined);
  assert.is(pruneUndeclared(table, deep).value, undefined);
});

test('any value is left unchanged, and is clean once pruned', () => {
  const key = fc.oneof(fc.constantFrom(...Object.keys(report.properties), 'spend'), fc.string());
  const property = fc.property(fc.anything({ key, maxDepth: 4 }), (value) => {
    const before = fc.stringify(value);
    assert.equal(pointers(pruneUndeclared(table, value).value), []);
    assert.is(fc.stringify(value), before);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the emitted tables follow the schemas and the overlay, also after a change', async () => {
  const shop = project(
    {
      'report-request.json': object(),
      'report-response.json': object({
        report: { $ref: 'report.json' },
        ext: { $ref: 'ext.json' },
      }),
      'report.json': report,
      'ext.json': { type: 'object' },
    },
    { overlay: 'overlay' },
  );
  shop.write({ 'overlay/ext.json': { properties: { acme: object({ tier: number }) } } });
  const found = async (version) => {
    await shop.generate();
    const url = pathToFileURL(join(shop.root, 'generated/fields/index.ts'));
    const { reportFields } = await import(`${url.href}?${version}`);
    const value = {
      report: { next: [{ $table: { legs: 1, arms: 1 }, ['__proto__']: { x: 1 } }], total: 1 },
      ext: { other: { free: 1 }, acme: { teir: 1 } },
    };
    return pruneUndeclared(reportFields, value).undeclared.map(({ pointer }) => pointer);
  };
  const deep = ['/report/next/0/$table/arms', '/report/next/0/__proto__/x'];
  assert.equal(await found(1), [...deep, '/report/total', '/ext/acme/teir']);
  shop.write({ 'spec/report.json': object({ ...report.properties, total: number }) });
  assert.equal(await found(2), [...deep, '/ext/acme/teir']);
});

test.run();
