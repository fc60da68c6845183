import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { coreFolder } from '../kits.js';
import { listFiles } from '../write/disk.js';

/** The text of each of the core's own files, by its path in the package's `agents` folder. */
export function coreSources(): Map<string, string> {
  const paths = listFiles(coreFolder, '.')
    .map((path) => path.replace(/^\.\//, ''))
    .filter((path) => path.endsWith('.ts') && !path.startsWith('spec/generated/'));
  const read = (path: string) => readFileSync(join(coreFolder, path), 'utf8');
  return new Map(paths.sort().map((path) => [path, read(path).replaceAll('\r\n', '\n')]));
}

export function withoutComments(code: string): string {
  return code.replaceAll(/\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/g, '');
}

/**
 * Every name and value that the core's code spells out. It cannot read or write a field that is not
 * among them. The field lists do not count, since they also name what is refused.
 */
export function wordsOf(sources: Map<string, string>): Set<string> {
  const texts = [...sources].filter(([path]) => !/^(requests|console|db)\//.test(path));
  return new Set(texts.flatMap(([, text]) => withoutComments(text).match(/\w+/g) ?? []));
}
