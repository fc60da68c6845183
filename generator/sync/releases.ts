import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Within a cache, the folder that holds one tree for each earlier release. Loaders skip it. */
export const earlierFolder = '.releases';

/** `3.1` for `3.1.18`, and for `3.1.0-beta.7`. */
export function releaseName(version: string | undefined): string | undefined {
  return /^\d+\.\d+/.exec(version ?? '')?.[0];
}

export function latestFirst(a: string, b: string): number {
  // A pre-release comes before the release that it leads to.
  const sortable = (version: string) => (version.includes('-') ? version : `${version}-z`);
  return sortable(b).localeCompare(sortable(a), 'en', { numeric: true });
}

/** Whether a server that is built on the version `newest` can serve `version` too. */
export function isEarlier(version: string | undefined, newest: string | undefined): boolean {
  const [release, newestRelease] = [releaseName(version), releaseName(newest)];
  if (!release || !newestRelease) return false;
  return parseInt(release) === parseInt(newestRelease) && latestFirst(release, newestRelease) > 0;
}

/** The folders of the earlier releases that a tree is served with, by release, the latest first. */
export function earlierTrees(schemas: string): Map<string, string> {
  const parent = join(schemas, earlierFolder);
  const names = existsSync(parent) ? readdirSync(parent) : [];
  const releases = names.filter((name) => releaseName(name) === name).sort(latestFirst);
  return new Map(releases.map((release) => [release, join(parent, release)]));
}
