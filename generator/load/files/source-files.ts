import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Json } from '../../../runtime/json.js';
import { digest } from '../../digest.js';
import { InputError, shownPath } from '../../problems.js';
import { readBytes, readText } from './json-file.js';
import { isSourcePath, schemaEntries, schemaPaths } from './walk.js';

export const catalogFiles = ['manifest.json', 'index.json'];

/** AdCP ships its schemas again, inlined, in these folders beside its index. */
const copyFolders = ['bundled', 'mcp'];
const maxFiles = 50_000;
const maxFileBytes = 32 * 1024 * 1024;

export interface SourceText {
  /** The path in the tree, with forward slashes. */
  path: string;
  /** Where it was read from, for messages. */
  origin: string;
  /** Throws `InputError` if the file cannot be read. */
  read(): string;
}

export interface SourceFile {
  path: string;
  origin: string;
  text: string;
  value: Json;
  /** For a schema that is only a part of the file, such as a tool's input: its pointer in `text`. */
  within?: string;
}

/** What the `schemas` setting names. */
export interface Source {
  name: string;
  /** Sorted by path. */
  texts: SourceText[];
  /** The folder that paths start from, if the files are on disk. */
  folder?: string;
  isOneFile?: boolean;
}

export function sourceText(path: string, onDisk: string): SourceText {
  return {
    path,
    origin: onDisk,
    read() {
      // In JSON and in YAML this changes no value, only the digest.
      const text = readText(onDisk).replaceAll('\r\n', '\n');
      if (text.length <= maxFileBytes) return text;
      throw new InputError(`${shownPath(onDisk)}: error: A schema file may hold at most 32 MB.`);
    },
  };
}

/** A folder's JSON and YAML files, or one file. */
export function openSource(name: string): Source {
  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats) {
    throw new InputError(`${shownPath(name)}: error: There is no such folder or file of schemas.`);
  }
  const onDisk = resolve(name);
  if (stats.isDirectory()) {
    const folder = treeRoot(onDisk);
    return { name, folder, texts: listFolder(folder) };
  }
  const texts = [sourceText(basename(onDisk).normalize(), onDisk)];
  return { name, folder: dirname(onDisk), texts, isOneFile: true };
}

export function listSources(name: string): SourceText[] {
  return openSource(name).texts;
}

function listFolder(root: string): SourceText[] {
  const sources: SourceText[] = [];
  for (const path of schemaPaths(root, isAdcpRoot(root) ? copyFolders : [], isSourcePath)) {
    // macOS hands out accented names decomposed; output must not depend on that.
    if (sources.push(sourceText(path.normalize(), join(root, path))) > maxFiles) {
      throw new InputError(`${shownPath(root)}: error: A tree may hold ${maxFiles} files.`);
    }
  }
  return sources.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Changes whenever a file in one of these trees does. Nothing is parsed. */
export function treeDigest(folders: string[]): string | undefined {
  try {
    const files = folders.map((folder) => {
      return listSources(folder).map((source) => [source.path, digest(readBytes(source.origin))]);
    });
    return digest(JSON.stringify(files));
  } catch (error) {
    // The loader reports this, together with every other problem.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function isAdcpRoot(folder: string): boolean {
  return catalogFiles.some((name) => {
    const path = join(folder, name);
    return existsSync(path) && readText(path).includes('"adcp_version"');
  });
}

/** Some caches keep the whole tree in one folder that is named after its version. */
function treeRoot(folder: string): string {
  const [only, ...others] = schemaEntries(folder);
  if (!only?.isFolder || others.length > 0) return folder;
  const inner = join(folder, only.name);
  return catalogFiles.some((name) => existsSync(join(inner, name))) ? inner : folder;
}
