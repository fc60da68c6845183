import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { authorship } from '../emit/header.js';
import { generatedEntries } from '../emit/layout.js';
import type { Files } from '../model/types.js';
import { InputError, type Problem } from '../problems.js';
import type { Change } from './changes.js';
import { canonicalText, listFiles, partialSuffix, readIfPresent } from './disk.js';

/** The output folder as it is now. Each file is read once. */
export class OutputFolder {
  readonly #texts = new Map<string, string | undefined>();

  constructor(private readonly folder: string) {}

  read(path: string): string | undefined {
    if (!this.#texts.has(path)) {
      const text = readIfPresent(join(this.folder, path));
      this.#texts.set(path, text && canonicalText(text));
    }
    return this.#texts.get(path);
  }

  /** What must change for the folder to hold `files`. Throws if a user's file is in the way. */
  compare(files: Files): Change[] {
    const changes: Change[] = [];
    const inTheWay: Problem[] = [];
    for (const [name, text] of files) {
      const current = this.read(name);
      if (current === text) continue;
      const path = join(this.folder, name);
      // A file that is only the start of the right text was cut off; nothing in it can be lost.
      const author =
        current === undefined || text.startsWith(current) ? 'generated' : authorship(name, current);
      if (author === 'foreign') {
        const message = `adcp-codegen needs this path, but did not write the file that is there. Move the file, or choose another output folder.`;
        inTheWay.push({ severity: 'error', file: path, message });
      }
      const kind = author === 'edited' ? 'hand-edited' : 'stale';
      changes.push({ path, kind: current === undefined ? 'missing' : kind, text });
    }
    if (inTheWay.length > 0) throw InputError.of(inTheWay);
    return [...changes, ...this.#leftOvers(files)];
  }

  #leftOvers(files: Files): Change[] {
    const present = generatedEntries.flatMap((entry) => listFiles(this.folder, entry));
    const atTop = existsSync(this.folder) ? readdirSync(this.folder) : [];
    present.push(...atTop.filter((name) => name.endsWith(partialSuffix)));
    return present.sort().flatMap((name): Change[] => {
      if (files.has(name)) return [];
      const change = { path: join(this.folder, name), kind: 'left-over' } as const;
      if (name.endsWith(partialSuffix)) return [change];
      const author = name.endsWith('.ts') ? authorship(name, this.read(name) ?? '') : 'foreign';
      if (author === 'foreign') return [];
      return [author === 'generated' ? change : { ...change, keep: true }];
    });
  }
}
