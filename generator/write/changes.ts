import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { digest } from '../digest.js';
import { shownPath, type Problem } from '../problems.js';
import { stateFolder } from './state-folder.js';
import { removeEmptyFolders, replaceContent, writeAtomically } from './disk.js';

/** One way in which a file differs from what it should be. */
export interface Change {
  /** Absolute. */
  path: string;
  kind: 'missing' | 'stale' | 'hand-edited' | 'left-over';
  /** The new text. A left-over file has none. */
  text?: string;
  /** A left-over file that we cannot prove we wrote. It is reported, never removed. */
  keep?: true;
}

/** Carries out the changes. Returns notes on the user's edits that it set aside or left. */
export function applyChanges(changes: readonly Change[], root: string, out: string): Problem[] {
  const notes: Problem[] = [];
  const note = (path: string, message: string) => {
    notes.push({ severity: 'warning', file: path, message });
  };
  // Removals go first: where case is ignored, an old name may be the same file as a new one.
  for (const { path, keep } of changes.filter(({ kind }) => kind === 'left-over')) {
    if (keep) {
      note(
        path,
        'This file is no longer generated. It was edited, so it is kept: move or delete it.',
      );
    } else {
      rmSync(path);
      if (path.startsWith(join(out, sep))) removeEmptyFolders(dirname(path), out);
    }
  }
  for (const { path, kind, text } of changes) {
    if (kind === 'hand-edited') {
      const copy = shownPath(setAside(path, root));
      note(path, `This generated file was edited. It is restored; your version is in ${copy}.`);
    }
    if (text !== undefined) (kind === 'missing' ? writeAtomically : replaceContent)(path, text);
  }
  return notes;
}

function setAside(path: string, root: string): string {
  const bytes = readFileSync(path);
  const copy = join(stateFolder(root), 'edited', `${basename(path)}.${digest(bytes, 8)}`);
  writeAtomically(copy, bytes);
  return copy;
}
