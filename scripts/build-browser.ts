import { buildSync } from 'esbuild';
import { repoRoot } from './peers.js';

/** What package.json gives to bundlers for a browser. The build fails if it needs any of Node. */
export function buildForBrowsers(outdir: string): void {
  buildSync({
    absWorkingDir: repoRoot,
    entryPoints: ['runtime/browser.ts', 'runtime/client/portable.ts'],
    outbase: '.',
    outdir,
    bundle: true,
    platform: 'browser',
    format: 'esm',
    target: 'es2022',
  });
}
