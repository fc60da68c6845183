import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import * as assert from 'uvu/assert';
import { run } from '../../../generator/cli/sync.js';
import { loadConfig } from '../../../generator/config.js';
import { InputError } from '../../../generator/problems.js';
import { readTree, tempFolder } from '../../support/tree.js';

/** A tiny tree that passes for an AdCP release. */
export function release(version, prefix = '') {
  return {
    [`${prefix}index.json`]: JSON.stringify({ adcp_version: version, schemas: {} }),
    [`${prefix}core/thing.json`]: `{\n  "title": "Thing ${version}"\n}\n`,
  };
}

/** Each entry is a file's text, or raw header fields. */
export function tgz(entries) {
  const blocks = Object.entries(entries).flatMap(([path, entry]) => {
    const body = Buffer.from(typeof entry === 'string' ? entry : '');
    const fields = typeof entry === 'string' ? {} : entry;
    const block = Buffer.alloc(512);
    new Header({ path, type: 'File', mode: 0o644, size: body.length, ...fields }).encode(block);
    return [block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export function checksum(archive) {
  return `${createHash('sha256').update(archive).digest('hex')}  archive.tgz\n`;
}

export function project() {
  return loadConfig(tempFolder());
}

/** Runs `work` and returns its result with what it printed on stderr. */
export async function capture(work) {
  const write = process.stderr.write.bind(process.stderr);
  let log = '';
  process.stderr.write = (text) => Boolean((log += text));
  try {
    return { result: await work(), log };
  } finally {
    process.stderr.write = write;
  }
}

export function sync(config, { version, ...flags } = {}) {
  return capture(() => run({ positionals: version ? [version] : [], flags, config }));
}

export function schemasIn(folder) {
  return Object.fromEntries(Object.entries(readTree(folder)).filter(([path]) => path[0] !== '.'));
}

/** Checks that a sync fails with this message, and leaves every byte of the project as it was. */
export async function refuses(config, flags, message) {
  const before = readTree(config.root);
  const error = await sync(config, flags).catch((thrown) => thrown);
  assert.instance(error, InputError);
  assert.match(error.message, message);
  assert.equal(readTree(config.root), before);
}

/** Serves `routes`, each a body or a request handler, on loopback while `work` runs. */
export async function serving(routes, work) {
  const server = createServer((request, response) => {
    const route = routes[request.url];
    if (typeof route === 'function') route(response);
    else response.writeHead(route ? 200 : 404).end(route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  process.env.ADCP_PROTOCOL_URL = url;
  try {
    await work(url);
  } finally {
    delete process.env.ADCP_PROTOCOL_URL;
    server.closeAllConnections();
    server.close();
  }
}
