import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasBridgeFunctions } from '../bridge-functions.js';
import type { Config } from '../config.js';
import type { CoreFacts } from '../core-facts.js';
import { digest } from '../digest.js';
import type { Output } from '../emit/index.js';
import { kitsOf } from '../kits.js';
import type { Files } from '../model/types.js';
import { packageRoot, runsFromSource } from '../package-root.js';
import type { Problem } from '../problems.js';
import { stateFolder, statePath } from './state-folder.js';
import { listFiles, readIfPresent, writeAtomically } from './disk.js';
import type { OutputFolder } from './output-folder.js';

export interface Generation extends Output {
  warnings: Problem[];
  schemaCount: number;
  core?: CoreFacts;
  /** Tools that the config lists and the tree lacks, each with a hint. */
  absentTools: { name: string; hint: string }[];
}

interface Recorded extends Omit<Generation, 'files'> {
  setting: string;
  tree: string | undefined;
  /** The digest of each file written. */
  files: Record<string, string>;
  pieces: Record<string, Piece>;
}

/** A reusable text and the digest of what it was made from. A file's text is left on disk. */
interface Piece {
  inputs: string;
  text?: string;
}

/**
 * What the last run made, and from what. It only ever saves work: a text is reused when its
 * inputs, the config and the generator are the same and the file on disk is still that text.
 */
export class RunCache {
  readonly #config: Config;
  readonly #folder: OutputFolder;
  readonly #setting: string;
  readonly #last: Recorded | undefined;
  readonly #intact = new Map<string, string>();
  readonly #pieces: Record<string, Piece> = {};

  constructor(config: Config, folder: OutputFolder) {
    this.#config = config;
    this.#folder = folder;
    this.#setting = digest(
      JSON.stringify([generatorDigest(config), config, hasBridgeFunctions(config), process.cwd()]),
    );
    const stored = readIfPresent(join(statePath(config.root), this.#fileName())) ?? '';
    const [checksum, json = ''] = stored.split('\n');
    const last = checksum === digest(json) ? (JSON.parse(json) as Recorded) : undefined;
    this.#last = last?.setting === this.#setting ? last : undefined;
  }

  /** The whole of the last run, if it read this very tree and its files are all intact. */
  recall(tree: string | undefined): Generation | undefined {
    if (!this.#last || tree === undefined || this.#last.tree !== tree) return undefined;
    const files: Files = new Map();
    for (const path in this.#last.files) {
      const text = this.#intactFile(path);
      if (text === undefined) return undefined;
      files.set(path, text);
    }
    return { ...this.#last, files };
  }

  readonly reuse = async (name: string, inputs: string, make: () => Promise<string>) => {
    const last = this.#last?.pieces[name];
    const kept =
      last?.inputs === inputs
        ? (last.text ?? this.#intactFile(name.replace(/#\w+$/, '')))
        : undefined;
    const text = kept ?? (await make());
    this.#pieces[name] = name.includes(':') ? { inputs, text } : { inputs };
    return text;
  };

  record(tree: string | undefined, generation: Generation): void {
    const files = Array.from(generation.files, ([path, text]) => {
      return [path, this.#intact.get(path) === text ? this.#last?.files[path] : digest(text)];
    });
    const json = JSON.stringify({
      ...generation,
      setting: this.#setting,
      tree,
      files: Object.fromEntries(files) as Record<string, string>,
      // A piece that was not asked for lies within one that was reused, and may be needed later.
      pieces: { ...this.#last?.pieces, ...this.#pieces },
    } satisfies Recorded);
    const path = join(stateFolder(this.#config.root), this.#fileName());
    writeAtomically(path, `${digest(json)}\n${json}`);
  }

  #fileName(): string {
    return `runs/${digest(this.#config.out, 16)}`;
  }

  #intactFile(path: string): string | undefined {
    const text = this.#folder.read(path);
    if (text !== undefined && digest(text) === this.#last?.files[path])
      this.#intact.set(path, text);
    return this.#intact.get(path);
  }
}

/** Covers the code that shapes the output, since a git install changes without a new version. */
function generatorDigest(config: Config): string {
  // The built entry holds a digest of all the built code, libraries included.
  const folders = runsFromSource
    ? ['generator', 'runtime/validation', 'runtime/rest', 'runtime/json.ts', 'package-lock.json']
    : ['dist/generator/cli/main.js'];
  if (kitsOf(config).length > 0) folders.push('agents');
  const code = folders
    .flatMap((folder) => listFiles(packageRoot, folder))
    .filter((path) => !/^agents\/spec\/generated\/.+\.ts$/.test(path))
    .map((path) => join(packageRoot, path));
  const layouts = readdirSync(join(packageRoot, 'templates'))
    .filter((name) => name.endsWith('.hbs'))
    .map((name) => join(packageRoot, 'templates', name));
  return digest(Buffer.concat([...code, ...layouts].map((path) => readFileSync(path))));
}
