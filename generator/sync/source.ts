import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { InputError } from '../problems.js';
import type { Pin } from './lock.js';

export const officialBase = 'https://adcontextprotocol.org/protocol';
/** A snapshot of work in progress, which changes under the same address. */
export const latestSource = `${officialBase}/latest.tgz`;

/** A place to take a tree from. It is a pin's first half, before the content is known. */
export interface Source extends Pick<Pin, 'source' | 'packageIntegrity'> {
  /** The tree's folder within the source, or its version. */
  choice?: string;
}

/** Returns the version that `text` spells, without any leading `v`. */
export function parseVersion(text: string): string | undefined {
  return /^v?(latest|\d+(?:\.\d+){0,2}(?:-[\w.]+)?)$/.exec(text)?.[1];
}

export function officialSource(text: string): Source {
  const version = parseVersion(text);
  if (!version) {
    throw new InputError(`"${text}" is not a version such as 3.1.19. Name a source with --from.`);
  }
  if (version === 'latest') return { source: latestSource };
  if (!/^\d+\.\d+\.\d+/.test(version)) {
    throw new InputError(`Official archives go by full version, such as 3.1.19, not "${text}".`);
  }
  return { source: `${officialBase}/${version}.tgz`, choice: version };
}

/** Reads `URL`, `npm:SPEC`, `FILE.tgz` or `DIR`, each with an optional `#CHOICE`. */
export function parseSource(text: string, root: string): Source {
  const mark = existsSync(text) ? -1 : text.lastIndexOf('#');
  const place = mark < 0 ? text : text.slice(0, mark);
  const choice = mark < 0 ? undefined : text.slice(mark + 1);
  if (/^(https?:\/\/|npm:)/.test(place)) return { source: place, choice };
  if (!existsSync(place)) {
    throw new InputError(`"${place}" is not a folder, an archive, an http(s) URL or npm:SPEC.`);
  }
  const path = relative(root, resolve(place)).replaceAll(sep, '/');
  return { source: `file:${path || '.'}`, choice };
}

export function lockedSource({ source, path, packageIntegrity }: Pin): Source {
  return { source, choice: path, packageIntegrity };
}
