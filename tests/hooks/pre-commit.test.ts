import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { repoRoot, tempFolder, writeTree } from '../support/tree.js';

function repository() {
  const cwd = tempFolder();
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  cpSync(join(repoRoot, '.githooks'), join(cwd, '.githooks'), { recursive: true });
  symlinkSync(join(repoRoot, 'node_modules'), join(cwd, 'node_modules'));
  const { scripts } = JSON.parse(readFileSync(join(repoRoot, 'package.json'), 'utf8'));
  writeTree(cwd, {
    'package.json': '{ "type": "module" }',
    '.git/info/exclude': 'node_modules\n.githooks\npackage.json\n',
  });
  execFileSync('sh', ['-c', scripts.hooks], { cwd });
  return {
    cwd,
    git,
    write: (files) => writeTree(cwd, files),
    working: (path) => readFileSync(join(cwd, path), 'utf8'),
    committed: (path) => git('show', `HEAD:${path}`),
  };
}

test('formats staged files, whatever their names, and skips what is not to be formatted', () => {
  const { cwd, git, write, working, committed } = repository();
  const names = ['a b.ts', '-dash.ts', 'é "q" $(x).ts', '[id]*.ts', 'line\nbreak.ts', 'deep/x.ts'];
  write(Object.fromEntries(names.map((name) => [name, 'let   a=1'])));
  write({ '.prettierignore': 'ignored.ts', 'ignored.ts': 'let   a=1', 'notes.txt': 'a   b' });
  symlinkSync('ignored.ts', join(cwd, 'link.ts'));
  git('add', '-A');
  git('commit', '-m', 'Add');
  for (const name of names) {
    assert.is(committed(name), 'let a = 1;\n');
    assert.is(working(name), 'let a = 1;\n');
  }
  assert.is(committed('ignored.ts'), 'let   a=1');
  assert.is(committed('link.ts'), 'ignored.ts');
  assert.is(git('status', '--porcelain'), '');
});

test('keeps unstaged hunks out of the commit and in the working copy', () => {
  const { cwd, git, write, working, committed } = repository();
  const middle = 'b();\nc();\nd();\n';
  write({ 'apart.ts': `a( 1 )\n${middle}`, 'colliding.ts': 'a( 1 )\n', 'deleted.ts': 'a( 1 )\n' });
  git('add', '-A');
  write({ 'apart.ts': `a( 1 )\n${middle}later( 2 )\n`, 'colliding.ts': 'a( 1, 2 )\n' });
  rmSync(join(cwd, 'deleted.ts'));
  git('commit', '-m', 'Add');
  assert.is(committed('apart.ts'), `a(1);\n${middle}`);
  assert.is(working('apart.ts'), `a(1);\n${middle}later( 2 )\n`);
  assert.is(committed('colliding.ts'), 'a(1);\n');
  assert.is(working('colliding.ts'), 'a( 1, 2 )\n');
  assert.is(git('status', '--porcelain'), ' M apart.ts\n M colliding.ts\n D deleted.ts\n');
});

test('`git commit PATH` leaves the index in step, and other staged files alone', () => {
  const { git, write, committed } = repository();
  write({ 'a.ts': 'a( 1 )\n', 'b.ts': 'b( 1 )\n' });
  git('add', '-A');
  git('commit', '-m', 'Add', '--', 'a.ts');
  assert.is(committed('a.ts'), 'a(1);\n');
  assert.is(git('status', '--porcelain'), 'A  b.ts\n');
  assert.is(git('show', ':b.ts'), 'b( 1 )\n');
});

test('a syntax error stops the commit and changes nothing', () => {
  const { cwd, git, write, working } = repository();
  write({ 'a.ts': 'a( 1 )\n', 'broken.ts': 'let = = 1' });
  git('add', '-A');
  const { status, stderr } = spawnSync('git', ['commit', '-m', 'Add'], { cwd, encoding: 'utf8' });
  assert.is(status, 1);
  assert.match(stderr, 'Cannot format broken.ts');
  assert.is(git('show', ':a.ts'), 'a( 1 )\n');
  assert.is(working('a.ts'), 'a( 1 )\n');
});

test.run();
