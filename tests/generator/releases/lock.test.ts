import { existsSync, readFileSync, rmSync, symlinkSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { run as generate } from '../../../generator/cli/generate.js';
import { ensureCache, openSource } from '../../../generator/sync/index.js';
import { pinsOf, readLock } from '../../../generator/sync/lock.js';
import { earlierTrees } from '../../../generator/sync/releases.js';
import { tempFolder, writeTree } from '../../support/tree.js';
import {
  capture,
  checksum,
  project,
  refuses,
  release,
  schemasIn,
  serving,
  sync,
  tgz,
} from '../sync/support.js';
import { tree } from './support.js';

const source = (version) => writeTree(tempFolder(), release(version));
const versions = (config) => pinsOf(readLock(config.lock)).map(({ version }) => version);

async function refill(config) {
  rmSync(config.schemas, { recursive: true });
  await capture(() => ensureCache(config));
}

/** Runs `generate` as the command does, and gives its exit code and what it printed. */
async function codegen(config, flags = {}) {
  const { log } = console;
  let printed = '';
  console.log = (line) => (printed += `${line}\n`);
  try {
    return { code: await generate({ positionals: [], flags, config }), printed };
  } finally {
    console.log = log;
  }
}

test('a sync to a later release keeps the earlier ones, until they are dropped', async () => {
  const config = project();
  await sync(config, { from: source('9.0.3') });
  assert.is(readLock(config.lock).lockVersion, 1);
  for (const version of ['9.1.0-beta.1', '9.1.2', '9.2.0'])
    await sync(config, { from: source(version) });
  assert.equal(versions(config), ['9.2.0', '9.1.2', '9.0.3']);

  await refill(config);
  assert.equal(schemasIn(earlierTrees(config.schemas).get('9.0')), release('9.0.3'));
  await refuses(config, { drop: ['9.2'] }, 'Those are 9.1 and 9.0');
  assert.match((await sync(config, { drop: ['9.0'] })).log, 'AdCP 9.0 is no longer served');
  assert.equal([...earlierTrees(config.schemas).keys()], ['9.1']);

  await refuses(config, { serve: ['8.0'], from: source('8.0.0') }, 'not an earlier release');
  await sync(config, { serve: ['9.0'], from: source('9.0.4') });
  assert.equal(versions(config), ['9.2.0', '9.1.2', '9.0.4']);
  assert.match(
    (await sync(config, { from: source('10.0.0') })).log,
    'AdCP 9.2 is no longer served',
  );
  assert.equal(versions(config), ['10.0.0']);
});

test('a release whose folder was overwritten by the next one can still be refilled', async () => {
  const config = project();
  const from = source('9.0.0');
  await sync(config, { from });
  writeTree(from, release('9.1.0'));
  assert.match((await sync(config, { from })).log, /pins a copy in vendor\/schemas-9.0-/);
  await refill(config);
  assert.equal(schemasIn(earlierTrees(config.schemas).get('9.0')), release('9.0.0'));
});

test('a damaged list of earlier releases is refused by its place', async () => {
  const config = project();
  for (const version of ['9.0.0', '9.1.0']) await sync(config, { from: source(version) });
  const lock = readLock(config.lock);
  const [pin] = lock.earlier;
  for (const [earlier, message] of [
    [{}, '"earlier" is not a list'],
    [[null], '"earlier[0].source" is missing'],
    [[pin, pin], '"earlier[1].version"'],
    [[{ ...pin, version: '../9.0' }], '"earlier[0].version"'],
  ]) {
    writeTree(config.root, { 'schemas/lock.json': { ...lock, earlier } });
    await refuses(config, {}, message);
  }
});

test('`latest` is pinned to a copy, which outlasts a change upstream', async () => {
  const config = project();
  const archive = tgz(release('9.3.0', 'adcp/schemas/'));
  const routes = { '/latest.tgz': archive, '/latest.tgz.sha256': checksum(archive) };
  await serving(routes, () => sync(config, { version: 'latest' }));
  assert.match(readLock(config.lock).source, /^file:vendor\//);
  await refill(config);
  assert.equal(schemasIn(config.schemas), release('9.3.0'));
});

test('the diff that codegen suggests needs no source', async () => {
  const config = project();
  const from = source('9.1.0');
  await sync(config, { from });
  await sync(config, { from: source('9.1.1') });
  rmSync(from, { recursive: true });
  await codegen(config);
  // Were it to ask for the official archive, this mirror would have none.
  await serving({}, async () => {
    assert.equal(schemasIn((await openSource('9.1.0', config)).folder), release('9.1.0'));
  });
});

test('the report after a sync says what the bridge leaves to the user', async () => {
  const config = project();
  await sync(config, { from: writeTree(tempFolder(), tree(0)) });
  await sync(config, { from: writeTree(tempFolder(), tree(1)) });
  writeTree(config.handlers, {
    'bridges/3.0.ts': `export default { requests: { 'GetProductsIn.brief': 'refuse' } };\n`,
  });
  const { printed } = await codegen(config);
  assert.match(printed, 'Buyers on 3.0 are still served');
  assert.match(printed, /have the default: [^\n]*replies: Product.format/);
  assert.not.match(printed, 'requests: GetProductsIn.brief');
});

test('--check fails on a synced tree that was edited, also an earlier one', async () => {
  const config = project();
  for (const minor of [0, 1]) await sync(config, { from: writeTree(tempFolder(), tree(minor)) });
  await codegen(config);
  assert.is((await codegen(config, { check: true })).code, 0);
  const price = join(earlierTrees(config.schemas).get('3.0'), 'price.json');
  writeTree(earlierTrees(config.schemas).get('3.0'), {
    'price.json': `${readFileSync(price, 'utf8')}\n`,
  });
  await codegen(config);
  const { code, printed } = await codegen(config, { check: true });
  assert.is(code, 1);
  assert.match(printed, 'no clone can generate this output');
});

test('a handler that is a dangling link is left alone and reported', async () => {
  const config = project();
  await sync(config, { from: writeTree(tempFolder(), tree(0)) });
  await codegen(config);
  const [handler, target] = [
    join(config.handlers, 'get-products.ts'),
    join(config.root, 'gone.ts'),
  ];
  rmSync(handler);
  symlinkSync(target, handler);
  assert.match((await capture(() => codegen(config))).log, 'a link to a file that is missing');
  assert.ok(lstatSync(handler).isSymbolicLink() && !existsSync(target));
});

test.run();
