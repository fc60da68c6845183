import { posix } from 'node:path';
import { createGunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { isSchemaPath } from '../load/files/walk.js';
import { InputError } from '../problems.js';
import { meter } from './limits.js';
import type { Tree } from './tree.js';

export interface ArchiveContents {
  /** Every JSON file, wanted or not. */
  paths: string[];
  /** The contents of the wanted ones. */
  files: Tree;
  /** Symbolic and hard links, which are never followed. */
  links: string[];
}

/** Reads a gzipped tar into memory. Nothing is written, so no entry can land outside a folder. */
export async function readArchive(
  archive: Buffer,
  label: string,
  isWanted: (path: string) => boolean,
): Promise<ArchiveContents> {
  const contents: ArchiveContents = { paths: [], files: new Map(), links: [] };
  const countEntries = meter('entries', label);
  const countDeclared = meter('unpackedBytes', label);
  const countKept = meter('schemaBytes', label);

  await forEachEntry(archive, label, (entry) => {
    countEntries(1);
    countDeclared(entry.size);
    const path = safePath(entry.path, label);
    if (entry.type === 'Link' || entry.type === 'SymbolicLink') {
      contents.links.push(path);
    } else if (entry.type !== 'Directory' && isSchemaPath(path)) {
      contents.paths.push(path);
      if (isWanted(path)) {
        countKept(entry.size);
        const chunks: Buffer[] = [];
        entry.on('end', () => contents.files.set(path, Buffer.concat(chunks)));
        entry.on('data', (chunk) => chunks.push(chunk));
      }
    }
    entry.resume();
  });
  return contents;
}

function safePath(path: string, label: string): string {
  if (/^\/|^[a-z]:|\\|(^|\/)\.\.(\/|$)/i.test(path)) {
    throw new InputError(`${label} has an entry that leaves its folder: ${JSON.stringify(path)}.`);
  }
  return posix.normalize(path);
}

async function forEachEntry(
  archive: Buffer,
  label: string,
  onReadEntry: (entry: ReadEntry) => void,
): Promise<void> {
  const countUnpacked = meter('unpackedBytes', label);
  // Unlike tar's own, this gunzip runs on another thread, beside the parsing.
  const gunzip = createGunzip({ chunkSize: 1024 * 1024 });
  const parser = new Parser({ strict: true, onReadEntry });
  parser.on('error', (error: Error) => {
    throw error;
  });
  try {
    for await (const chunk of gunzip.end(archive) as AsyncIterable<Buffer>) {
      countUnpacked(chunk.length);
      parser.write(chunk);
    }
    parser.end();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${label} is not a whole .tgz archive: ${(error as Error).message}.`);
  }
}
