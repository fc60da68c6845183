// Builds the package into dist/ here, or in the folder given. Bundles start faster than many files.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { configSchema } from '../generator/settings.js';
import { buildForBrowsers } from './build-browser.js';
import { buildCli } from './build-cli.js';
import { repoRoot } from './peers.js';
import { tempFolder } from './scratch.js';

const built = tempFolder();

buildCli(join(built, 'generator/cli'));
// One bundle, so that the core and the user's code share one copy of the runtime.
buildSync({
  absWorkingDir: repoRoot,
  entryPoints: [
    ...['.', 'client', 'validation', 'env'].map((folder) => `runtime/${folder}/index.ts`),
    'runtime/internal.ts',
    ...['index', 'operator', 'bind', 'handlers/*', 'bridges/*'].map((it) => `agents/${it}.ts`),
  ],
  outbase: '.',
  outdir: built,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
});
buildForBrowsers(built);
const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', built], {
  cwd: repoRoot,
  stdio: 'inherit',
});

writeFileSync(join(built, 'config.schema.json'), `${JSON.stringify(configSchema(), null, 2)}\n`);

const target = join(process.argv[2] ?? repoRoot, 'dist');
rmSync(target, { recursive: true, force: true });
cpSync(built, target, { recursive: true });
