import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { packageRoot } from './package-root.js';
import { InputError } from './problems.js';

/*
 * The seller core's source is `templates/core`. A folder there that is named for a release, such as
 * `3.2`, holds what differs in that release, and serves later ones until they get their own.
 */

export const coreFolder = join(packageRoot, 'templates/core');
/** The tools of other agents that the core calls. */
export const coreCalls = ['check_governance'];
const releaseFolder = /^(\d+\.\d+)\//;
const firstRelease = '3.1';

/** Every source file of every release, by its path within `coreFolder`. */
export function allCoreSources(): string[] {
  return readdirSync(coreFolder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.name.endsWith('.ts'))
    .map((entry) => relative(coreFolder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}

/** The core for one AdCP version: each file's source, by its path in the output. */
export function coreSources(version: string | undefined): Map<string, string> {
  const release = version?.split('.', 2).join('.') ?? '';
  const isAtMost = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true }) <= 0;
  if (!isAtMost(firstRelease, release) || release[0] !== firstRelease[0]) {
    throw new InputError(
      `The working seller is written for AdCP ${firstRelease} and the later 3.x releases, and ` +
        `these schemas are ${version ?? 'not AdCP'}. Start from stubs: \`init --stubs\`.`,
    );
  }
  const sources = allCoreSources();
  const releaseOf = (source: string) => releaseFolder.exec(source)?.[1];
  const layer = sources.map(releaseOf).findLast((each) => each && isAtMost(each, release));
  const used = sources.filter((source) => [undefined, layer].includes(releaseOf(source)));
  return new Map(used.map((source) => [source.replace(releaseFolder, ''), source]));
}

/** The tools that these files answer. */
export function coreTools(paths: Iterable<string>): string[] {
  const modules = [...paths].flatMap((path) => /(?:^|\/)handlers\/(.+)\.ts$/.exec(path)?.[1] ?? []);
  return modules.map((module) => module.replaceAll('-', '_'));
}
