// Builds the package into dist/ here, or in the folder given. Bundles start faster than many files.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { buildSync } from 'esbuild';
import { configSchema } from '../generator/settings.js';
import { buildCli } from './build-cli.js';
import { repoRoot } from './peers.js';
import { tempFolder } from './scratch.js';

const built = tempFolder();

function bundle(folder: string, entryPoints: (string | { in: string; out: string })[]): void {
  buildSync({
    absWorkingDir: join(repoRoot, folder),
    entryPoints,
    outbase: '.',
    outdir: join(built, folder),
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
  });
}

buildCli(join(built, 'generator/cli'));
// A worker's file goes beside the chunks, where the code that starts it looks for it.
const workers = readdirSync(join(repoRoot, 'runtime'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('-worker.ts'))
  .map((path) => ({ in: path, out: parse(path).name }));
const exported = ['index.ts', 'client/index.ts', 'validation/index.ts', 'env/index.ts'];
bundle('runtime', [...exported, ...workers]);
const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', built], {
  cwd: repoRoot,
  stdio: 'inherit',
});

writeFileSync(join(built, 'config.schema.json'), `${JSON.stringify(configSchema(), null, 2)}\n`);

const target = join(process.argv[2] ?? repoRoot, 'dist');
rmSync(target, { recursive: true, force: true });
cpSync(built, target, { recursive: true });
