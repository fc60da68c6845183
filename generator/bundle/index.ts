import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import type { BuildFailure, Message, Plugin } from 'esbuild';
import { isWithin } from '../is-within.js';
import { readJsonFile } from '../load/files/json-file.js';
import { packageRoot } from '../package-root.js';
import { InputError, type Problem } from '../problems.js';

/** What the runtime finds on disk as it runs: a native module, and a library loaded on demand. */
export const unbundled = ['kysely', 'libsql'];

const chunkPrefix = 'chunk-';

// CommonJS libraries, such as pg and pino, call `require` for Node's own modules.
const provideRequire =
  "import { createRequire as createBundleRequire } from 'node:module';\n" +
  'const require = createBundleRequire(import.meta.url);';

/**
 * Bundles a project's programs with the runtime, so that production needs no adcp-codegen
 * installed. The project's own `dependencies` stay outside. Returns the warnings.
 */
export async function bundle(root: string, entries: string[], outdir: string): Promise<Problem[]> {
  const { build } = await import('esbuild').catch(() => {
    throw new InputError('error: `build` needs esbuild. Run: npm install --save-dev esbuild');
  });
  const manifestPath = join(root, 'package.json');
  const manifest = readJsonFile(manifestPath) as Record<string, object | undefined>;
  const installed = Object.keys({
    ...manifest['dependencies'],
    ...manifest['optionalDependencies'],
  });

  const entryPoints = [
    ...entries.map((path) => ({ in: resolve(root, path), out: parse(path).name })),
    // For `node --import`, since adcp-codegen/env is not installed in production.
    { in: join(packageRoot, 'dist/runtime/env/index.js'), out: 'env' },
  ];
  const { outputFiles, warnings } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    // What the runtime loads on first use stays in files of its own, which keeps the start short.
    splitting: true,
    chunkNames: `${chunkPrefix}[name]-[hash]`,
    bundle: true,
    external: unbundled,
    plugins: [leaveInstalled(root, installed)],
    banner: { js: provideRequire },
    platform: 'node',
    format: 'esm',
    sourcemap: true,
    sourcesContent: false,
    logLevel: 'silent',
    write: false,
  }).catch((failure: Partial<BuildFailure>) => {
    throw failure.errors ? InputError.of(problemsOf(failure.errors, 'error')) : failure;
  });

  mkdirSync(outdir, { recursive: true });
  for (const name of readdirSync(outdir)) {
    if (name.startsWith(chunkPrefix)) rmSync(join(outdir, name));
  }
  for (const { path, contents } of outputFiles) writeFileSync(path, contents);

  const missing = installed.includes('adcp-codegen') ? [] : unbundled;
  return [
    ...problemsOf(warnings, 'warning'),
    ...missing
      .filter((name) => !installed.includes(name))
      .map((name): Problem => {
        const message = `An AdCP server needs ${name} in production. Add it to "dependencies".`;
        return { file: manifestPath, severity: 'warning', message };
      }),
  ];
}

/** Leaves these packages out, except where a library has another version of one for itself. */
function leaveInstalled(root: string, names: string[]): Plugin {
  return {
    name: 'leave-installed',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
        const name = names.find((each) => path === each || path.startsWith(`${each}/`));
        if (name === undefined || pluginData === 'lookup') return undefined;
        const found = await build.resolve(path, { kind, resolveDir, pluginData: 'lookup' });
        const own = join(root, 'node_modules', name);
        const isOtherCopy =
          !found.external &&
          found.path &&
          existsSync(own) &&
          !isWithin(found.path, realpathSync(own));
        return isOtherCopy ? undefined : { path, external: true };
      });
    },
  };
}

function problemsOf(messages: Message[], severity: Problem['severity']): Problem[] {
  return messages.map(({ text, location }) => ({
    file: location?.file ?? '.',
    ...(location && { line: location.line, column: location.column + 1 }),
    severity,
    message: text,
  }));
}
