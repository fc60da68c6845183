import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildCli } from '../../scripts/build-cli.js';
import { repoRoot } from '../../scripts/peers.js';
import { tempFolder } from '../../scripts/scratch.js';

test('the built CLI keeps its compiled code, and works with a stale cache or none', () => {
  const installed = tempFolder();
  buildCli(join(installed, 'dist/generator/cli'));
  for (const name of ['package.json', 'node_modules', 'templates']) {
    symlinkSync(join(repoRoot, name), join(installed, name));
  }
  const generate = () => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, 'size.json'), '{ "enum": ["small", "large"] }');
    const cli = join(installed, 'dist/generator/cli/main.js');
    execFileSync(process.execPath, [cli, 'generate', '--schemas', 'size.json'], { cwd });
    return readFileSync(join(cwd, 'generated/types/size.ts'), 'utf8');
  };
  const first = generate();
  assert.match(first, "export type Size = 'small' | 'large';");

  const folder = join(installed, '.cache/compiled');
  const cache = join(folder, readdirSync(folder)[0]);
  const { ino } = statSync(cache);
  assert.is(generate(), first);
  assert.is(statSync(cache).ino, ino, 'the engine took the cache, so it was not written again');

  writeFileSync(cache, 'from another build');
  assert.is(generate(), first);
  assert.ok(statSync(cache).size > 1000);

  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'in the way');
  assert.is(generate(), first);
});

test.run();
