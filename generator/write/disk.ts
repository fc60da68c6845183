import {
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** Ends the name of a file that is being written. One that is found later was cut off by a kill. */
export const partialSuffix = '.adcp-codegen-partial';

/** The text as we would have written it, whatever git or an editor did to its line endings. */
export function canonicalText(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

export function readIfPresent(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8');
}

/** The paths of the files at and below `entry`, from `folder`. Links to folders are not entered. */
export function listFiles(folder: string, entry: string): string[] {
  const stats = statSync(join(folder, entry), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [entry] : [];
  const below = (path: string): string[] =>
    readdirSync(join(folder, path), { withFileTypes: true }).flatMap((child) => {
      if (child.isDirectory()) {
        return child.name === 'node_modules' ? [] : below(`${path}/${child.name}`);
      }
      return child.isFile() ? [`${path}/${child.name.normalize()}`] : [];
    });
  return below(entry);
}

/** Readers, and the next run after a kill, see the old file or the new one, never a part. */
export function writeAtomically(path: string, content: string | Buffer, mode?: number): void {
  const partial = `${path}.${process.pid}${partialSuffix}`;
  try {
    writeFileSync(partial, content, { mode });
  } catch {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, content, { mode });
  }
  rename(partial, path);
}

const maxRenameWaitMs = 4000;

/** Windows refuses a rename for as long as a virus scanner or an indexer has a file open. */
export function rename(from: string, to: string): void {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const isBusy = /^(EPERM|EACCES|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? '');
      if (process.platform !== 'win32' || !isBusy || waitMs > maxRenameWaitMs) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
}

/** Like `writeAtomically`, but a link stays a link and the file keeps its permissions. */
export function replaceContent(path: string, content: string): void {
  writeAtomically(realpathSync.native(path), content, statSync(path).mode);
}

/** Removes `folder` and its parents below `root`, for as long as they are empty. */
export function removeEmptyFolders(folder: string, root: string): void {
  for (let at = folder; at !== root && readdirSync(at).length === 0; at = dirname(at))
    rmdirSync(at);
}
