import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Files } from '../model/types.js';
import { packageRoot, runsFromSource } from '../package-root.js';
import { withHeader } from './header.js';
import { layout } from './layout.js';

// Generated code imports no package. It gets a copy of the runtime's declarations that it uses.

const folders = ['validation', 'rest'] as const;
type Folder = (typeof folders)[number];

/** The build puts `supportSources()` here, as JSON. */
declare const builtSources: string;

/** For each folder of the runtime that is copied, the text of its files. */
export function supportSources(): Record<Folder, string[]> {
  if (!runsFromSource) return JSON.parse(builtSources) as Record<Folder, string[]>;
  const read = (path: string) =>
    readFileSync(join(packageRoot, 'runtime', path), 'utf8').replaceAll('\r\n', '\n');
  const textsOf = (folder: string) =>
    readdirSync(join(packageRoot, 'runtime', folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => `${folder}/${name.replaceAll(sep, '/')}`)
      .sort()
      .map(read);
  const entries = folders.map((folder) => [folder, [read('json.ts'), ...textsOf(folder)]]);
  return Object.fromEntries(entries) as Record<Folder, string[]>;
}

interface Declaration {
  text: string;
  /** The names of the other declarations that it mentions. */
  uses: string[];
}

/** In formatted source, a top-level statement goes on while its lines are indented or close it. */
const statement = /^(\/\*\*[^]*?\*\/\n|(?:\/\/.*\n)*)([a-z].*\n(?:\n?[ )}\]>].*\n)*)/gm;
const declaredName = /^(?:export )?(?:async )?(?:const|let|function|class|type|interface) (\w+)/;
/** Skips comments, quoted text and the names of members. */
const mention = /\/\*[^]*?\*\/|\/\/ .*|'[^'\n]*'|(?<!\.)\.\w+|(\w+)/g;

function declarationsIn(source: string): [string, Declaration][] {
  const statements = [...source.matchAll(statement)].map(([text, , code = '']) => ({
    text,
    name: declaredName.exec(code)?.[1],
    mentions: Array.from(code.matchAll(mention), ([, word]) => word ?? ''),
  }));
  const inScope = new Set(statements.flatMap(({ name, mentions }) => name ?? mentions));
  return statements.flatMap(({ name, text, mentions }): [string, Declaration][] =>
    name ? [[name, { text, uses: mentions.filter((word) => inScope.has(word)) }]] : [],
  );
}

const parsed: Partial<Record<Folder, Map<string, Declaration>>> = {};

/** One module with these declarations of a folder, and all that they use. */
export function copyOf(folder: Folder, names: Iterable<string>): string {
  const all = (parsed[folder] ??= new Map(supportSources()[folder].flatMap(declarationsIn)));
  const used = new Set(names);
  for (const name of used) for (const next of all.get(name)?.uses ?? []) used.add(next);
  return [...all].flatMap(([name, { text }]) => (used.has(name) ? text : [])).join('\n');
}

/** The files, with the helpers that their validators call as `v.name`. */
export function withSupport(files: Files): Files {
  const names = new Set<string>();
  for (const text of files.values()) {
    if (!text.includes('import * as v from ')) continue;
    for (const call of new Set(text.match(/\bv\.\w+/g))) names.add(call.slice('v.'.length));
  }
  if (names.size === 0) return files;
  const path = layout.support('validation');
  const copy = withHeader(path, 'its own runtime', copyOf('validation', names));
  return new Map(files).set(path, copy);
}
