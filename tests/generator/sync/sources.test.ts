import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InputError } from '../../../generator/problems.js';
import { readArchive } from '../../../generator/sync/archive.js';
import { ensureCache, openSource } from '../../../generator/sync/index.js';
import { readLock } from '../../../generator/sync/lock.js';
import { cliCommand, tempFolder, writeTree } from '../../support/tree.js';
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
} from './support.js';

const official = (version) =>
  tgz({
    [`adcp-${version}/manifest.json`]: JSON.stringify({ adcp_version: version }),
    [`adcp-${version}/compliance/index.json`]: JSON.stringify({ adcp_version: version }),
    [`adcp-${version}/schemas/bundled/copy.json`]: '{}',
    [`adcp-${version}/schemas/mcp/copy.json`]: '{}',
    [`adcp-${version}/schemas/core/._thing.json`]: 'resource fork',
    ...release(version, `adcp-${version}/schemas/`),
  });
const published = (version, archive = official(version)) => ({
  [`/${version}.tgz`]: archive,
  [`/${version}.tgz.sha256`]: checksum(archive),
});
const onDisk = (archive) => join(writeTree(tempFolder(), { 'a.tgz': archive }), 'a.tgz');

test('a version comes from the official archive, and the lock can fill the cache again', () =>
  serving(published('9.1.0'), async () => {
    const config = project();
    await sync(config, { version: 'v9.1.0' });
    assert.equal(schemasIn(config.schemas), release('9.1.0'));
    const { source, path, version } = readLock(config.lock);
    assert.equal(
      [source, path, version],
      ['https://adcontextprotocol.org/protocol/9.1.0.tgz', 'schemas', '9.1.0'],
    );
    rmSync(config.schemas, { recursive: true });
    await capture(() => ensureCache(config));
    assert.equal(schemasIn(config.schemas), release('9.1.0'));
  }));

test('a bad download leaves the old cache and lock whole', () => {
  const archive = official('9.2.0');
  const routes = {
    ...published('9.1.0'),
    '/9.2.0.tgz': archive,
    '/9.2.0.tgz.sha256': checksum('something else'),
    '/9.3.0.tgz': (response) => {
      response.writeHead(200, { 'content-length': archive.length });
      response.write(archive.subarray(0, 50), () => response.destroy());
    },
    ...published('9.4.0', archive.subarray(0, -20)),
    '/9.5.0.tgz': official('9.5.0'),
    '/9.6.0.tgz': (response) => response.writeHead(500).end(),
    ...published('9.7.0', archive),
    '/9.8.0.tgz': (response) => response.writeHead(200, { 'content-length': 2 ** 40 }).write('x'),
  };
  return serving(routes, async (url) => {
    const config = project();
    await sync(config, { version: '9.1.0' });
    await refuses(config, { version: '9.2.0' }, 'does not match its checksum');
    await refuses(config, { version: '9.3.0' }, 'Could not download');
    await refuses(config, { version: '9.4.0' }, 'is not a whole .tgz archive');
    await refuses(config, { version: '9.5.0' }, '.sha256 is missing');
    await refuses(config, { version: '9.6.0' }, 'answered 500');
    await refuses(config, { version: '9.7.0' }, 'holds no tree "9.7.0"');
    await refuses(config, { version: '9.8.0' }, 'is larger than 256 MB');
    await refuses(config, { version: '9.9.0' }, 'no such file');
    await refuses(config, { version: '9.1' }, 'full version');
    await refuses(config, { from: `${url.replace('//', '//me:secret@')}/9.1.0.tgz` }, 'password');
    await sync(config, { from: `${url}/9.5.0.tgz` });
    assert.equal(schemasIn(config.schemas), release('9.5.0'));
  });
});

test('an archive cannot reach outside the cache or unpack without bound', async () => {
  const cases = [
    [{ '../outside.json': '{}' }, 'leaves its folder'],
    [{ 'a/../../outside.json': '{}' }, 'leaves its folder'],
    [{ '/outside.json': '{}' }, 'leaves its folder'],
    [{ 'a\\..\\..\\outside.json': '{}' }, 'leaves its folder'],
    [{ 'link.json': { type: 'SymbolicLink', linkpath: '../outside.json' } }, 'has a link'],
    [{ 'link.json': { type: 'Link', linkpath: 'index.json' } }, 'has a link'],
    [{ 'huge.bin': { size: 2 ** 31 } }, 'unpacks to more than 1024 MB'],
    [{ 'huge.json': { size: 2 ** 29 } }, 'more than 256 MB of JSON'],
  ];
  for (const [entries, message] of cases) {
    await refuses(project(), { from: onDisk(tgz({ ...release('9.1.0'), ...entries })) }, message);
  }
  await refuses(project(), { from: onDisk('<html>') }, 'is not a whole .tgz archive');
  await refuses(project(), { from: onDisk(tgz({ 'notes.txt': '' })) }, 'holds no JSON files');
});

test('random bytes in place of a tar are refused clearly', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ minLength: 1, maxLength: 2000, size: 'max' }),
      async (bytes) => {
        const outcome = await readArchive(gzipSync(bytes), 'a.tgz', () => true).catch(
          (error) => error,
        );
        assert.instance(outcome, InputError);
      },
    ),
    { seed: 1, numRuns: 50 },
  ));

test('one of several trees is chosen by version or folder, and the choices are listed', async () => {
  const files = {
    ...release('9.1.4', 'data/one/'),
    ...release('9.10.0', 'data/two/'),
    'x.json': '{}',
  };
  for (const from of [onDisk(tgz(files)), writeTree(tempFolder(), files)]) {
    const config = project();
    await refuses(config, { from }, /several.*\n +9\.1\.4 +#data\/one\n +9\.10\.0 +#data\/two/);
    await refuses(config, { from, version: '8' }, 'holds no tree "8"');
    await sync(config, { from, version: '9.1' });
    assert.equal(schemasIn(config.schemas), release('9.1.4'));
    await sync(config, { from: `${from}#data/two/` });
    assert.equal(schemasIn(config.schemas), release('9.10.0'));
    assert.match(readLock(config.lock).source, /^file:\.\.\//);
  }
});

test('a tree that is not AdCP keeps its own mcp folder', async () => {
  const config = project();
  await sync(config, { from: onDisk(tgz({ './top/a.json': '1', './top/mcp/b.json': '2' })) });
  assert.equal(schemasIn(config.schemas), { 'a.json': '1', 'mcp/b.json': '2' });
});

test('npm:SPEC goes through the configured registry, and is locked to an exact version', () => {
  const manifest = { name: 'spec-pack', version: '1.2.0' };
  const tarball = tgz({
    'package/package.json': JSON.stringify(manifest),
    ...release('9.1.0', 'package/data/9.1/'),
  });
  const routes = { '/spec-pack-1.2.0.tgz': tarball };
  return serving(routes, async (url) => {
    const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
    const dist = { tarball: `${url}/spec-pack-1.2.0.tgz`, integrity };
    routes['/spec-pack'] = JSON.stringify({
      name: manifest.name,
      'dist-tags': { latest: '1.2.0' },
      versions: { '1.2.0': { ...manifest, dist } },
    });
    const config = project();
    const env = {
      ...process.env,
      npm_config_registry: url,
      npm_config_noproxy: '127.0.0.1',
      npm_config_cache: tempFolder(),
    };
    const args = [...cliCommand, 'sync', '--from', 'npm:spec-pack@^1'];
    await promisify(execFile)(process.execPath, args, { cwd: config.root, env });
    assert.equal(schemasIn(config.schemas), release('9.1.0'));
    assert.is(readLock(config.lock).source, 'npm:spec-pack@1.2.0');
    assert.not.match(readFileSync(config.lock, 'utf8'), '127.0.0.1');
    for (const spec of ['--help', '../folder', 'user/repo', 'a@file:b', 'a@..', 'a.tgz']) {
      await refuses(config, { from: `npm:${spec}` }, 'is not of the form');
    }
  });
});

test('openSource gives the locked version without a download, and others without a change', () => {
  const routes = { ...published('9.1.0'), ...published('9.2.0') };
  return serving(routes, async () => {
    const config = project();
    await sync(config, { version: '9.1.0' });
    delete routes['/9.1.0.tgz'];
    assert.equal(await openSource('9.1.0', config), { folder: config.schemas, label: '9.1.0' });
    for (const text of ['9.2.0', onDisk(official('9.2.0'))]) {
      const { result } = await capture(() => openSource(text, config));
      assert.is(result.label, '9.2.0');
      assert.equal(schemasIn(result.folder), release('9.2.0'));
    }
    assert.equal(schemasIn(config.schemas), release('9.1.0'));
  });
});

test.run();
