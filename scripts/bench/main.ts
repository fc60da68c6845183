// Runs the benchmarks in turn: `npm run bench -- [NAME...] [--payloads FILE] [--schemastore DIR]`.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { repoRoot } from '../peers.js';

const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && !['main.ts', 'timing.ts'].includes(file))
  .map((file) => file.slice(0, -'.ts'.length));
const args = process.argv.slice(2);
const chosen = all.filter((name) => args.includes(name));
const rest = args.filter((argument) => !all.includes(argument));

execFileSync('npm', ['run', '--silent', 'build'], { cwd: repoRoot, stdio: 'inherit' });
execFileSync('npm', ['run', '--silent', 'codegen'], { cwd: repoRoot, stdio: 'inherit' });
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of chosen.length > 0 ? chosen : all) {
  console.log(`\n## ${name}\n`);
  const script = join(import.meta.dirname, `${name}.ts`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', script, ...rest], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
