import assert from 'node:assert/strict';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capacityOf } from 'adcp-codegen/agents/catalogue/inventory';
import { loadCatalogue } from 'adcp-codegen/agents/catalogue/load';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { createServer } from '../generated/server.js';
import { sellerOptions } from '../generated/seller/index.js';
import { catalogue } from './catalogue.js';
import { test } from './harness.js';
import { buyerOf, env, folder, testSeller } from './support.js';

const path = join(folder, 'live.json');
const { specialisms } = testSeller();

function load(changes = {}) {
  writeFileSync(path, JSON.stringify({ ...catalogue, ...changes }, null, 2));
  return loadCatalogue(path, specialisms);
}

/** Gives the function that stands for one tick of every timer that `start` sets. */
function withTimers(t, start) {
  const ticks = [];
  const stub = t.mock.method(globalThis, 'setInterval', (tick) => {
    ticks.push(tick);
    return { unref() {} };
  });
  const made = start();
  stub.mock.restore();
  return [made, () => ticks.forEach((tick) => tick())];
}

test('inventory gives a capacity, and an exclusive product has one slot by default', () => {
  const loaded = load({ inventory: { reserved: { impressions_per_day: 9 }, open: { slots: 2 } } });
  const of = (product_id, exclusivity?) => capacityOf(loaded, { product_id, exclusivity });
  assert.deepEqual(of('reserved'), { impressions_per_day: 9 });
  assert.deepEqual(of('reserved', 'exclusive'), { slots: 1, impressions_per_day: 9 });
  assert.deepEqual(of('open', 'exclusive'), { slots: 2 });
  assert.equal(of('constructor'), undefined);
});

test('a mistake in inventory is reported with its place', () => {
  for (const [inventory, message] of [
    [{ reservd: { slots: 1 } }, /:\d+:\d+: \/inventory\/reservd .* Did you mean reserved\?/],
    [{ reserved: { slot: 1 } }, /reserved\/slot is not slots or/],
    [{ reserved: { slots: '2' } }, /slots must be a whole number/],
    [{ reserved: { slots: -1 } }, /slots must be a whole number/],
    [{ reserved: 2 }, /reserved must have slots or/],
    [null, /\/inventory must be an object/],
  ]) {
    assert.throws(() => load({ inventory }), { message });
  }
});

test('a server follows its file, and keeps the last good one while that is bad', async (t) => {
  const said = t.mock.method(console, 'error', () => {});
  const [options, tick] = withTimers(t, () => sellerOptions(testSeller(), load(), env));
  const server = createServer({ ...options, mode: 'test' });
  t.after(() => server.close());
  const { client } = buyerOf(server);
  const firstName = async () =>
    (await client.getProducts({ buying_mode: 'wholesale' })).products[0].name;
  assert.equal(await firstName(), 'Open auction');

  writeFileSync(`${path}.new`, JSON.stringify(catalogue).replace('Open auction', 'Renamed'));
  renameSync(`${path}.new`, path);
  tick();
  assert.equal(await firstName(), 'Renamed');

  for (const spoil of [() => writeFileSync(path, '{'), () => rmSync(path)]) {
    spoil();
    tick();
    assert.equal(await firstName(), 'Renamed');
    assert.match(said.mock.calls.at(-1).arguments[0], /live\.json:.*\n.*last good catalogue/);
  }
  load();
  tick();
  assert.equal(await firstName(), 'Open auction');
});

test('a problem is shown until it is mended, and inventory that was removed is gone', (t) => {
  t.mock.method(console, 'error', () => {});
  const [served, tick] = withTimers(t, () =>
    prepareCatalogue(load({ inventory: { open: { slots: 1 } } })),
  );
  writeFileSync(path, '');
  tick();
  assert.match(served.problem.text, /not valid JSON/);
  load();
  tick();
  assert.deepEqual([served.problem, served.inventory], [undefined, undefined]);
});

test('a catalogue that code has changed is not replaced by its file', (t) => {
  const changed = load();
  changed.products.pop();
  const [served, tick] = withTimers(t, () => prepareCatalogue(changed));
  load({ agent_url: 'https://seller.example/' });
  tick();
  assert.equal(served.products.length, 2);
});
