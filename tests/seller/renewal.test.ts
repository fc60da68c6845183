import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { repoRoot } from '../../scripts/peers.js';
import { readTree, tempFolder, writeTree } from '../support/tree.js';

test('a changed rule of the core reaches an edited project, and none of its own bytes change', async () => {
  const release = tempFolder();
  for (const entry of ['generator', 'runtime', 'templates', 'package.json']) {
    cpSync(join(repoRoot, entry), join(release, entry), { recursive: true });
  }
  symlinkSync(join(repoRoot, 'node_modules'), join(release, 'node_modules'), 'junction');
  const project = writeTree(tempFolder(), {
    'package.json': { type: 'module' },
    'adcp-codegen.config.json': {
      seller: true,
      tools: [],
      descriptions: false,
      schemas: join(repoRoot, 'schemas/cache'),
    },
  });
  cpSync(join(repoRoot, 'templates/seller/src'), join(project, 'src'), { recursive: true });
  const generate = (...flags) => {
    const args = [
      '--import',
      import.meta.resolve('tsx'),
      join(release, 'generator/cli/main.ts'),
      'generate',
      ...flags,
    ];
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: project,
      encoding: 'utf8',
    });
    assert.is(status, 0, stderr);
  };
  generate();
  appendFileSync(join(project, 'handlers/get-products.ts'), '// Mine.\r\n');
  appendFileSync(join(project, 'src/rules/prices.ts'), '// Mine too.\n');
  const own = () => ['handlers', 'src'].map((folder) => readTree(join(project, folder)));
  const before = own();

  const rule = join(release, 'templates/core/buys/status.ts');
  writeFileSync(
    rule,
    readFileSync(rule, 'utf8').replace('completed: [],', "completed: ['active'],"),
  );
  generate();

  const { hasEnded } = await import(
    pathToFileURL(join(project, 'generated/seller/buys/status.ts')).href
  );
  assert.equal(
    [hasEnded({ status: 'completed' }), hasEnded({ status: 'canceled' })],
    [false, true],
  );
  assert.equal(own(), before);
});

test.run();
