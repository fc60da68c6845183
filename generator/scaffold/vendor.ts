import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { create } from 'tar';
import { readJsonFile } from '../load/json-file.js';
import { packageRoot } from '../package-root.js';
import { InputError } from '../problems.js';
import { temporaryFolder } from '../sync/temporary.js';

interface Manifest {
  version: string;
  files: string[];
  engines: { node: string };
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

export const manifest = readJsonFile(join(packageRoot, 'package.json')) as unknown as Manifest;
export const tarballPath = `vendor/adcp-codegen-${manifest.version}.tgz`;

/** Packs the code that is now running into the project, so that it needs no registry. */
export async function vendorPackage(root: string): Promise<void> {
  const published = ['package.json', 'README.md', 'LICENSE', ...manifest.files];
  const cwd = import.meta.filename.endsWith('.ts') ? await buildCopy(published) : packageRoot;
  const file = join(root, tarballPath);
  mkdirSync(dirname(file), { recursive: true });
  // npm stamps every entry with this date, which makes a tarball reproducible.
  const mtime = new Date('1985-10-26T08:15:00Z');
  create(
    { sync: true, file, cwd, prefix: 'package', gzip: true, portable: true, follow: true, mtime },
    published.filter((path) => existsSync(join(cwd, path))),
  );
}

/** In a clone that runs from its sources, `dist/` may be stale or missing. */
async function buildCopy(published: string[]): Promise<string> {
  const copy = temporaryFolder();
  for (const path of published) {
    const from = join(packageRoot, path);
    if (path !== 'dist' && existsSync(from)) cpSync(from, join(copy, path), { recursive: true });
  }
  const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  const args = ['-p', 'tsconfig.build.json', '--noCheck', '--outDir', join(copy, 'dist')];
  try {
    await promisify(execFile)(process.execPath, [join(typescript, 'bin/tsc'), ...args], {
      cwd: packageRoot,
    });
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    throw new InputError(`Could not build adcp-codegen in ${packageRoot}:\n${stdout || message}`);
  }
  return copy;
}
