import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from '../npm.js';
import { InputError } from '../problems.js';
import { meter } from './limits.js';
import { temporaryFolder } from './temporary.js';

export interface NpmPackage {
  /** `NAME@VERSION`, exactly. */
  id: string;
  integrity: string;
  tarball: Buffer;
}

// npm would also take a git URL or a folder, and run its scripts.
const registrySpec = /^(@\w[\w.-]*\/)?\w[\w.-]*(@[\w^~<>=*][\w.+^~<>=*| -]*)?$/;

/** Fetches a package's tarball without installing it. `known` is its hash, if a lock has it. */
export function fetchPackage(spec: string, cwd: string, known?: string): NpmPackage {
  if (!registrySpec.test(spec) || /\.(tgz|tar|gz)$/i.test(spec)) {
    throw new InputError(`"npm:${spec}" is not of the form npm:NAME or npm:NAME@VERSION.`);
  }
  const { id, integrity } = known ? { id: spec, integrity: known } : resolveSpec(spec, cwd);
  const cached = integrity ? throughNpmCache(id, integrity, cwd) : undefined;
  return cached ?? throughPack(id, cwd);
}

function resolveSpec(spec: string, cwd: string): { id: string; integrity?: string } {
  const fields = ['name', 'version', 'dist.integrity'];
  const found = JSON.parse(npm(['view', spec, ...fields, '--json'], cwd) || '[]') as unknown;
  const matches = [found].flat() as { name: string; version: string; 'dist.integrity'?: string }[];
  const newest = matches
    .sort((a, b) => a.version.localeCompare(b.version, 'en', { numeric: true }))
    .at(-1);
  if (!newest) throw new InputError(`No published version matches npm:${spec}.`);
  return { id: `${newest.name}@${newest.version}`, integrity: newest['dist.integrity'] };
}

/**
 * `npm pack` unpacks a tarball just to list it, which for a large package takes longer than all
 * the rest of a sync. npm's cache is addressed by content, so look there first.
 */
function throughNpmCache(id: string, integrity: string, cwd: string): NpmPackage | undefined {
  const hex = Buffer.from(integrity.replace('sha512-', ''), 'base64').toString('hex');
  const cache = process.env.npm_config_cache ?? npm(['config', 'get', 'cache'], cwd);
  const shard = [hex.slice(0, 2), hex.slice(2, 4), hex.slice(4)];
  const file = join(cache, '_cacache/content-v2/sha512', ...shard);
  if (!existsSync(file)) npm(['cache', 'add', id], cwd);
  const found = existsSync(file) ? readPackage(id, file) : undefined;
  return found?.integrity === integrity ? found : undefined;
}

function throughPack(id: string, cwd: string): NpmPackage {
  const folder = temporaryFolder();
  npm(['pack', id, '--ignore-scripts', '--dry-run=false', '--pack-destination', folder], cwd);
  return readPackage(id, join(folder, ...readdirSync(folder)));
}

function readPackage(id: string, file: string): NpmPackage {
  meter('archiveBytes', `npm:${id}`)(statSync(file).size);
  const tarball = readFileSync(file);
  return {
    id,
    tarball,
    integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}`,
  };
}
