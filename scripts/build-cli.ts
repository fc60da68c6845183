import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync, type BuildOptions } from 'esbuild';
import { digest } from '../generator/digest.js';
import { supportSources } from '../generator/emit/support.js';
import { manifest } from '../generator/manifest.js';
import { repoRoot } from './peers.js';

/** The libraries that even the smallest run needs. Finding and compiling them would double it. */
const bundled = ['@eslint-community/regexpp', 'commander', 'json-schema-to-typescript'];

/**
 * Builds the CLI into `folder`. It is CommonJS, whose compiled code `launch.ts` can keep. What the
 * source imports lazily still runs lazily.
 */
export function buildCli(folder: string): void {
  const libraries = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const build = (name: string, options: BuildOptions): string => {
    const outfile = join(folder, name);
    buildSync({
      absWorkingDir: repoRoot,
      outfile,
      bundle: true,
      platform: 'node',
      format: 'cjs',
      target: 'node20.19',
      supported: { 'dynamic-import': false },
      external: libraries.filter((library) => !bundled.includes(library)),
      ...options,
      // `createRequire` takes a path as well as a URL.
      define: {
        'import.meta.url': '__filename',
        'import.meta.filename': '__filename',
        ...options.define,
      },
    });
    return digest(readFileSync(outfile));
  };
  const bundleDigest = build('bundle.js', {
    entryPoints: ['generator/cli/main.ts'],
    define: { builtSources: JSON.stringify(JSON.stringify(supportSources())) },
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})' },
  });
  build('main.js', {
    entryPoints: ['generator/cli/launch.ts'],
    define: { bundleDigest: JSON.stringify(bundleDigest) },
  });
  const contents = "export { compile } from 'json-schema-to-typescript';";
  build('type-printer.js', { stdin: { contents, resolveDir: repoRoot }, minify: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  writeFileSync(join(folder, 'LICENSES.txt'), bundled.map(licenceOf).join('\n'));
}

function licenceOf(library: string): string {
  const folder = join(repoRoot, 'node_modules', library);
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${library} has no licence file to ship with its code.`);
  return `${library}\n\n${readFileSync(join(folder, file), 'utf8')}`;
}
