// Builds the package into dist/ here, or in the folder given. Bundles start faster than many files.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { configSchema } from '../generator/settings.js';
import { buildCli } from './build-cli.js';
import { repoRoot } from './peers.js';
import { tempFolder } from './scratch.js';

const built = tempFolder();

function bundle(folder: string, entryPoints: string[]): void {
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
bundle('runtime', ['index.ts', 'client/index.ts', 'validation/index.ts', 'env/index.ts']);
const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', built], {
  cwd: repoRoot,
  stdio: 'inherit',
});

writeFileSync(join(built, 'config.schema.json'), `${JSON.stringify(configSchema(), null, 2)}\n`);

const target = join(process.argv[2] ?? repoRoot, 'dist');
rmSync(target, { recursive: true, force: true });
cpSync(built, target, { recursive: true });
