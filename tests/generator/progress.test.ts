import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../generator/config.js';
import { diff } from '../../generator/diff/index.js';
import { generate } from '../../generator/generate.js';
import { during, report } from '../../generator/progress.js';
import { repoRoot } from '../../scripts/peers.js';
import { tempFolder } from '../../scripts/scratch.js';

const erase = '\r\x1B[K';
const schemas = join(repoRoot, 'schemas/example');

async function stderrOf(isTTY: boolean, work: () => Promise<unknown>): Promise<string> {
  const real = Object.getOwnPropertyDescriptor(process, 'stderr')!;
  let written = '';
  const value = { isTTY, columns: 30, write: (text: string) => (written += text) };
  process.env['TERM'] = 'xterm';
  Object.defineProperty(process, 'stderr', { value, configurable: true });
  await work().finally(() => Object.defineProperty(process, 'stderr', real));
  return written;
}

async function generateAndDiff(): Promise<void> {
  const config = { ...loadConfig(tempFolder()), schemas };
  await generate(config);
  const source = { folder: schemas, label: 'example' };
  await diff({ old: source, new: source }, config);
}

test('a terminal sees each step on one line, which is erased at the end', async () => {
  const lines = (await stderrOf(true, generateAndDiff)).split(erase);
  for (const step of ['Reading the schemas', 'Generating', 'Writing', 'Comparing']) {
    assert.ok(lines.includes(`${step}... `), step);
  }
  assert.ok(lines.every((line) => line.length < 30 && !line.includes('\n')));
  assert.is(lines.at(-1), '');
});

test('a pipe sees no progress', async () => {
  assert.is(await stderrOf(false, generateAndDiff), '');
});

test('a lasting line and a failure both start on a clean line', async () => {
  const fail = async () => {
    report('Found it.');
    throw new Error('Lost it.');
  };
  const written = await stderrOf(true, () => during('Looking', fail).catch(() => {}));
  assert.equal(written.split(erase), ['', 'Looking... ', 'Found it.\n', 'Looking... ', '']);
});

test.run();
