// Runs the uvu tests below the given paths (default: tests), a few processes at a time.
import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { loadConfig } from '../generator/config.js';
import { isWithin } from '../generator/is-within.js';
import { ensureCache } from '../generator/sync/index.js';
import { repoRoot } from './peers.js';

type Job = [title: string, args: string[]];

const coreSuite = join(repoRoot, 'tests/agents');

function jobsFor(path: string): Job[] {
  const files = statSync(path).isFile()
    ? [path]
    : readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.test.ts'))
        .map((name) => join(path, name));
  const uvu = join(repoRoot, 'node_modules/uvu/bin.js');
  const jobs = files.sort().map((file): Job => {
    return [file, [uvu, resolve(dirname(file)), `^${basename(file).replaceAll('.', '\\.')}$`]];
  });
  if (!isWithin(coreSuite, resolve(path))) return jobs;
  // The core's tests need a project around them. They take longest, so they start first.
  const suite = join(import.meta.dirname, 'seller-suite.ts');
  return [
    ['tests/agents on AdCP 3.2', [suite, '--schemas', '3.2']],
    ['tests/agents on AdCP 3.1', [suite]],
    ...jobs,
  ];
}

const totals = { passed: 0, failed: 0, skipped: 0 };

async function runJob([title, script]: Job): Promise<void> {
  const args = ['--import', 'tsx', ...script];
  const started = performance.now();
  const { succeeded, output } = await new Promise<{ succeeded: boolean; output: string }>(
    (done) => {
      execFile(process.execPath, args, { cwd: repoRoot, timeout: 600_000 }, (error, out, err) => {
        done({ succeeded: !error, output: stripVTControlCharacters(out + err) });
      });
    },
  );
  const count = (label: string) =>
    Number(RegExp(`^  ${label}: +(\\d+)$`, 'm').exec(output)?.[1]) || 0;
  const [passed, skipped] = [count('Passed'), count('Skipped')];
  // uvu exits 0 when it finds no test, and prints no totals when a file fails to load.
  const failed = Math.max(count('Total') - passed, succeeded && passed + skipped > 0 ? 0 : 1);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skipped;
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${failed ? 'FAIL' : 'ok  '} ${title} (${passed} in ${seconds} s)`);
  if (failed) console.log(output);
}

await ensureCache(loadConfig(repoRoot));
const paths = process.argv.slice(2);
const queue = (paths.length > 0 ? paths : ['tests']).flatMap(jobsFor);
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let job; (job = queue.shift());) await runJob(job);
  }),
);
const skipped = totals.skipped > 0 ? `, ${totals.skipped} skipped` : '';
console.log(`${totals.passed} passed, ${totals.failed} failed${skipped}`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
