#!/usr/bin/env node
// The built CLI's entry. Compiling the CLI takes longer than a small run does, so the engine's
// compiled code is kept from one run to the next. Node 20 has no `module.enableCompileCache`.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { packageRoot } from '../package-root.js';

/** Set by the build. The engine itself checks only the length of the source. */
declare const bundleDigest: string;

const bundle = join(import.meta.filename, '../bundle.js');
// Only what has run is compiled, so each command has a file. It lies in our own folder, where
// nobody can plant code who could not change the CLI itself.
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'usage';
const cacheFile = join(packageRoot, '.cache/compiled', `${command}-${process.version}`);

function readCache(): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    const isOurs = stored.toString('latin1', 0, bundleDigest.length) === bundleDigest;
    return isOurs ? stored.subarray(bundleDigest.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(compiled: Script): void {
  try {
    mkdirSync(dirname(cacheFile), { recursive: true });
    const partial = `${cacheFile}.${process.pid}`;
    const content = Buffer.concat([Buffer.from(bundleDigest), compiled.createCachedData()]);
    writeFileSync(partial, content, { flush: true });
    renameSync(partial, cacheFile);
  } catch {
    // A read-only installation works without it.
  }
}

const script = new Script(readFileSync(bundle, 'utf8'), {
  filename: bundle,
  cachedData: readCache(),
});
if (script.cachedDataRejected !== false) {
  const { cachedDataVersionTag } = process.getBuiltinModule('node:v8');
  const tag = cachedDataVersionTag();
  process.once('exit', (code) => {
    // Code that is saved under other engine flags than a run starts with would never be accepted.
    if (code === 0 && cachedDataVersionTag() === tag) writeCache(script);
  });
}
const start = script.runInThisContext() as (require: NodeJS.Require, filename: string) => void;
start(createRequire(bundle), bundle);
