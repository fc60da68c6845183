import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ensureCache, takePreviousTree } from '../../../generator/sync/index.js';
import { readLock } from '../../../generator/sync/lock.js';
import { cliCommand, readTree, tempFolder, writeTree } from '../../support/tree.js';
import { capture, project, refuses, release, schemasIn, sync } from './support.js';

const source = (version) => writeTree(tempFolder(), release(version));
const ensure = (config) => capture(() => ensureCache(config));

async function synced(version = '9.1.0') {
  const config = project();
  await sync(config, { from: source(version) });
  return config;
}

/** As after a `git pull`. */
async function moveLock(config, version) {
  writeTree(config.root, { 'schemas/lock.json': readFileSync((await synced(version)).lock) });
}

function backups({ root }) {
  const state = join(root, '.adcp-codegen');
  const names = readdirSync(state).filter((name) => name.startsWith('replaced-'));
  return names.map((name) => schemasIn(join(state, name)));
}

test('the cache follows the lock, and is silent while it holds what is pinned', async () => {
  const config = await synced();
  assert.is((await ensure(config)).log, '');
  await moveLock(config, '9.2.0');
  await ensure(config);
  assert.equal(schemasIn(config.schemas), release('9.2.0'));
  for (const name of ['core', 'index.json'])
    rmSync(join(config.schemas, name), { recursive: true });
  await ensure(config);
  assert.equal(schemasIn(config.schemas), release('9.2.0'));
});

test('git sees only the lock', async () => {
  const config = await synced();
  await sync(config, { from: source('9.2.0') });
  const git = (...args) =>
    execFileSync('git', args, { cwd: config.root, stdio: 'pipe' }).toString();
  git('init');
  assert.is(git('status', '--porcelain', '-uall'), '?? schemas/lock.json\n');
});

test('a hand-placed tree is read, and replaced only by force, with a copy kept', async () => {
  const config = project();
  writeTree(config.schemas, { 'mine.json': '1' });
  await moveLock(config, '9.1.0');
  await ensure(config);
  assert.is((await sync(config)).result, 0);
  await refuses(config, { from: source('9.2.0') }, '--force');
  assert.equal(readTree(config.schemas), { 'mine.json': '1' });
  await sync(config, { force: true });
  assert.equal(schemasIn(config.schemas), release('9.1.0'));
  assert.equal(backups(config), [{ 'mine.json': '1' }]);
});

test("an edited tree is the user's too", async () => {
  const config = await synced();
  const edited = { ...release('9.1.0'), 'core/thing.json': '{}' };
  writeTree(config.schemas, edited);
  assert.is((await sync(config)).result, 1);
  await moveLock(config, '9.2.0');
  assert.match((await ensure(config)).log, 'has been edited');
  await refuses(config, { from: source('9.3.0') }, 'has been edited');
  assert.equal(schemasIn(config.schemas), edited);
});

test('a BOM, CRLF or a stray file is no edit, and the stray file is not lost', async () => {
  const config = await synced();
  const resaved = (file) => `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`;
  writeTree(config.root, {
    'schemas/lock.json': resaved(config.lock),
    'schemas/cache/core/thing.json': resaved(join(config.schemas, 'core/thing.json')),
    'schemas/cache/notes.md': 'mine',
  });
  assert.match((await sync(config)).log, 'as locked');
  await sync(config, { from: source('9.2.0') });
  assert.is(backups(config)[0]['notes.md'], 'mine');
});

test('forcing a linked cache replaces the link, not what it points to', async () => {
  const config = project();
  const mine = source('9.1.0');
  writeTree(config.root, { 'schemas/.keep': '' });
  symlinkSync(mine, config.schemas);
  await refuses(config, { from: source('9.2.0') }, '--force');
  await sync(config, { from: source('9.2.0'), force: true });
  assert.equal(readTree(mine), release('9.1.0'));
  assert.equal(schemasIn(config.schemas), release('9.2.0'));
});

test('never replaces a folder that holds the project', async () => {
  const config = project();
  await refuses(
    { ...config, schemas: config.root },
    { from: source('9.1.0'), force: true },
    'holds the project',
  );
});

test('a source that has changed, or a damaged lock, is explained', async () => {
  const config = project();
  const from = source('9.1.0');
  await sync(config, { from });
  rmSync(config.schemas, { recursive: true });
  writeTree(from, { 'extra.json': '{}' });
  await refuses(config, {}, 'no longer holds the schemas that the lock pins');
  const lock = readLock(config.lock);
  for (const [content, message] of [
    ['<<<<<<< HEAD', 'lock.json:1:1'],
    ['null', '"lockVersion" must be 1'],
    [{ ...lock, lockVersion: 3 }, 'Upgrade'],
    [{ ...lock, integrity: 7 }, '"integrity" is malformed'],
  ]) {
    writeTree(config.root, { 'schemas/lock.json': content });
    await refuses(config, {}, message);
  }
  await sync(config, { from });
  assert.is(readLock(config.lock).version, '9.1.0');
});

test('the tree that was last generated from outlasts several syncs, and is given once', async () => {
  const config = await synced();
  assert.is(takePreviousTree(config), undefined);
  await sync(config, { from: source('9.2.0') });
  await sync(config, { from: source('9.3.0') });
  assert.equal(schemasIn(takePreviousTree(config)), release('9.1.0'));
  assert.is(takePreviousTree(config), undefined);
});

test('a sync that is killed at any step leaves the old pair, with no need of its source', async () => {
  for (const step of [1, 2, 3]) {
    const config = project();
    const from = source('9.1.0');
    await sync(config, { from });
    rmSync(from, { recursive: true });
    const before = readTree(config.root);
    const killer = ['--import', join(import.meta.dirname, 'kill-at-rename.ts')];
    const args = [...cliCommand.toSpliced(-1, 0, ...killer), 'sync', '--from', source('9.1.1')];
    const env = { ...process.env, KILL_AT: String(step) };
    assert.is(spawnSync(process.execPath, args, { cwd: config.root, env }).signal, 'SIGKILL');
    await ensure(config);
    assert.equal(readTree(config.root), before);
    assert.not.ok(existsSync(join(config.root, '.adcp-codegen')));
  }
});

test('refuses a source that is, holds or lies in the cache, and keeps the lock', async () => {
  const config = project();
  await sync(config, { from: writeTree(tempFolder(), { 'core/a.json': { type: 'string' } }) });
  for (const from of [config.schemas, config.root, join(config.schemas, 'core')]) {
    await refuses(config, { from }, /from itself/);
  }
});

test.run();
