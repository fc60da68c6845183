import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { object, project, shop } from '../support/project.js';
import { cli, cliCommand } from '../support/tree.js';

for (const [args, message] of [
  [['genrate'], 'Did you mean generate?'],
  [['generate', '--chek'], 'Did you mean --check?'],
  [['generate', '--out', '--check'], "'--out <dir>' argument missing"],
  [['generate', '--check', '--watch'], "'--watch' cannot be used with option '--check'"],
  [['generate', '--schemas', 'nowhere'], 'nowhere: error: There is no such folder'],
  [['generate', '--out', 'package.json'], 'error: ENOTDIR'],
  [['diff', 'one'], "missing required argument 'new'"],
]) {
  test(`${args.join(' ')} exits 2 with its cause and no stack`, () => {
    const { status, stderr } = cli(args, { cwd: project(shop).root });
    assert.match(stderr, message);
    assert.not.match(stderr, /^\s+at /m);
    assert.is(status, 2);
  });
}

test('flags override the config, and --check exits 1 until the output is current', () => {
  const { root, read } = project(shop, { out: 'a', handlers: 'a/handlers' });
  const run = (...args) => cli(['generate', '--out', 'b c', ...args], { cwd: root });
  const stale = run('--check');
  assert.is(stale.status, 1);
  assert.match(stale.stdout, /^missing +b c\/server\.ts$/m);
  assert.is(run().status, 0);
  assert.is(run('--check').status, 0);
  assert.match(read('b c/handlers/ping.ts'), "from '../tools/ping.js'");
});

test('--watch generates again on a change, and outlives a bad schema', async () => {
  const seller = project(shop);
  const child = spawn(process.execPath, [...cliCommand, 'generate', '--watch'], {
    cwd: seller.root,
  });
  const output = on(child.stdout, 'data', { signal: AbortSignal.timeout(120_000) });
  const pass = async () => {
    while (!String((await output.next()).value).includes('Watching'));
  };
  try {
    await pass();
    seller.write({ 'spec/core/item.json': '{' });
    await pass();
    seller.write({ 'spec/core/item.json': object({ barcode: { type: 'string' } }) });
    while (!seller.read('generated/types/core/item.ts').includes('barcode')) await pass();
    assert.match(seller.read('generated/validators/core/item.ts'), 'barcode');
  } finally {
    child.kill();
    await once(child, 'exit');
  }
});

test.run();
