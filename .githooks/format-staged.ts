// Formats what is staged, in the index itself, so that unstaged hunks stay out of the commit.
import { isUtf8 } from 'node:buffer';
import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { format, getFileInfo, resolveConfig } from 'prettier';

interface Staged {
  path: string;
  mode: string;
  blob: string;
}

interface Change extends Staged {
  formattedBlob: string;
}

function git(args: string[], input?: string, env = process.env): Buffer {
  return execFileSync('git', args, { input, env, maxBuffer: Infinity });
}

/** Regular files only: neither links nor submodules. */
function stagedFiles(): Staged[] {
  const raw = git(['diff', '--cached', '--raw', '-z', '--no-abbrev', '--no-renames']).toString();
  return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g)]
    .map(([, mode = '', blob = '', path = '']) => ({ path, mode, blob }))
    .filter(({ mode }) => mode.startsWith('100'));
}

async function formatStaged(file: Staged): Promise<Change | undefined> {
  const filepath = resolve(file.path);
  const info = await getFileInfo(filepath, { ignorePath: ['.gitignore', '.prettierignore'] });
  if (info.ignored || !info.inferredParser) return undefined;
  const content = git(['cat-file', 'blob', file.blob]);
  if (!isUtf8(content)) return undefined;
  const options = await resolveConfig(filepath, { editorconfig: true });
  const formatted = await format(content.toString(), { ...options, filepath });
  if (formatted === content.toString()) return undefined;
  const formattedBlob = git(['hash-object', '-w', '--stdin'], formatted).toString().trim();
  return { ...file, formattedBlob };
}

function stage(changes: Change[]): void {
  const entries = changes.map((file) => `${file.mode} ${file.formattedBlob}\t${file.path}\0`);
  const update = (env = process.env) =>
    git(['update-index', '-z', '--index-info'], entries.join(''), env);
  update();
  // `git commit PATH` commits from a throwaway index, while the real one waits in index.lock.
  const index = process.env.GIT_INDEX_FILE ?? '';
  if (basename(index).startsWith('next-index-')) {
    update({ ...process.env, GIT_INDEX_FILE: join(dirname(index), 'index.lock') });
  }
}

/** Merges the formatting into the working copy, unless it collides with an unstaged edit. */
function updateWorkingCopy({ path, blob, formattedBlob }: Change, scratch: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const checkOut = (id: string) => {
    const file = join(scratch, id);
    writeFileSync(file, git(['cat-file', '--filters', `--path=${path}`, id]));
    return file;
  };
  const sides = [resolve(path), checkOut(blob), checkOut(formattedBlob)];
  const merge = spawnSync('git', ['merge-file', '--stdout', ...sides], { maxBuffer: Infinity });
  if (merge.status === 0) writeFileSync(path, merge.stdout);
}

const changes: Change[] = [];
for (const file of stagedFiles()) {
  try {
    const change = await formatStaged(file);
    if (change) changes.push(change);
  } catch (error) {
    console.error(`Cannot format ${file.path}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

if (!process.exitCode && changes.length > 0) {
  stage(changes);
  const scratch = mkdtempSync(join(tmpdir(), 'format-staged-'));
  try {
    for (const change of changes) updateWorkingCopy(change, scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
  console.error(`Formatted ${changes.map(({ path }) => path).join(', ')}`);
}
