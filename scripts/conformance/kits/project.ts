import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../../../generator/comply/results.js';
import { officialSdkFolder } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';
import { cli, scaffoldLinked } from '../seller/linked.js';

export function freshProject(specialisms: string, ...flags: string[]): Promise<string> {
  return scaffoldLinked(join(tempFolder(), 'agent'), `--specialism=${specialisms}`, ...flags);
}

export function codegen(project: string, ...args: string[]): Promise<string> {
  return run(project, 'env', `ADCP_SDK_DIR=${officialSdkFolder()}`, 'node', ...cli, ...args);
}

/** A linked project compiles the runtime's sources too, which use a later library. */
export function compile(project: string): Promise<string> {
  return run(project, 'node node_modules/typescript/bin/tsc --lib es2024');
}

/** Throws if a step fails, or if fewer than `least` pass. */
export async function comply(project: string, least: number, ...args: string[]): Promise<void> {
  const report = await codegen(project, 'comply', ...args);
  const [total = '', passed] = /^Total.*? (\d+) .*/m.exec(report) ?? [];
  console.log(`     ${total.replaceAll(/ +/g, ' ')}`);
  if (!(Number(passed) >= least)) throw new Error(`Fewer than ${least} steps pass.\n${report}`);
}

/** Edits the project to serve the test controller on a live deployment's rules. Steps then fail. */
export async function totalWithoutLeniencies(project: string): Promise<string> {
  const main = join(project, 'src/main.ts');
  const text = readFileSync(main, 'utf8');
  const strict = text.replace(
    /createServer\((.+)\)\.run/,
    "createServer({ ...$1, env: { ...process.env, ADCP_SANDBOX: '1' } }).run",
  );
  assert.notEqual(strict, text);
  writeFileSync(main, `import 'data:text/javascript,delete process.env.ADCP_SANDBOX';\n${strict}`);
  // It exits with 1, and prints more than an error keeps.
  await codegen(project, 'comply').catch(() => {});
  const results = readFileSync(join(project, '.cache/comply/mcp.json'), 'utf8');
  const { summary } = (JSON.parse(results) as Results).assessment;
  return `${summary.steps_passed} steps pass`;
}

/** The text of each file that the project's owner is responsible for. */
export function ownCode(project: string): string[] {
  return ['src', 'handlers']
    .flatMap((name) => readdirSync(join(project, name), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
}

/** Compiles the project once for each stub, with only that one implemented. Returns how many. */
export async function implementEachStub(project: string): Promise<number> {
  const folder = join(project, 'handlers');
  const stubs = readdirSync(folder)
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [join(folder, name), readFileSync(join(folder, name), 'utf8')] as const)
    .filter(([, text]) => text.includes('.stub('));
  for (const [path, text] of stubs) {
    writeFileSync(path, text.replace('.stub(', '.implement('));
    await compile(project);
    writeFileSync(path, text);
  }
  return stubs.length;
}
