import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, shownPath } from '../problems.js';
import { temporaryFolder } from '../sync/temporary.js';
import { rename } from '../write/disk.js';

const draftPrefix = '.adcp-init-';

/** A folder that holds only a new git repository, or what a killed `init` left, counts as empty. */
export function checkEmpty(target: string): void {
  if (!existsSync(target)) return;
  if (!statSync(target).isDirectory())
    throw new InputError(`${shownPath(target)} is not a folder.`);
  const [entry] = readdirSync(target).filter(
    (name) => name !== '.git' && name !== '.DS_Store' && !name.startsWith(draftPrefix),
  );
  if (entry) {
    throw new InputError(
      `${shownPath(target)} is not empty (it holds ${entry}). Give a new or empty folder.`,
    );
  }
}

/** A folder to build the project in, on the target's file system and gone at exit. */
export function draftFor(target: string): string {
  let existing = target;
  while (!existsSync(existing)) existing = dirname(existing);
  const draft = join(temporaryFolder(join(existing, draftPrefix)), 'project');
  mkdirSync(draft);
  return draft;
}

export function publish(draft: string, target: string): void {
  checkEmpty(target);
  if (existsSync(target)) {
    // The folder itself must stay: a shell may be in it.
    for (const name of readdirSync(draft)) rename(join(draft, name), join(target, name));
  } else {
    mkdirSync(dirname(target), { recursive: true });
    rename(draft, target);
  }
}
