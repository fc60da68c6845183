import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { create } from 'tar';
import { manifest } from '../manifest.js';
import { packageRoot, runsFromSource } from '../package-root.js';
import { InputError } from '../problems.js';
import { temporaryFolder } from '../sync/temporary.js';

export const tarballPath = `vendor/adcp-codegen-${manifest.version}.tgz`;

/** Packs the code that is now running into the project, so that it needs no registry. */
export async function vendorPackage(root: string): Promise<void> {
  const copy = temporaryFolder();
  // In a clone that runs from its sources, `dist/` may be stale or missing.
  for (const path of ['README.md', 'LICENSE', ...manifest.files]) {
    const from = join(packageRoot, path);
    if (existsSync(from) && !(runsFromSource && path === 'dist')) {
      cpSync(from, join(copy, path), { recursive: true });
    }
  }
  // Without `scripts`, npm has no `prepare` to ask the user's approval for.
  const published = { ...manifest, scripts: undefined };
  writeFileSync(join(copy, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
  if (runsFromSource) await build(copy);

  const file = join(root, tarballPath);
  mkdirSync(dirname(file), { recursive: true });
  // The date that npm gives every entry, so that the same code makes the same tarball.
  const mtime = new Date('1985-10-26T08:15:00Z');
  const format = { prefix: 'package', gzip: true, portable: true, mtime };
  create({ ...format, sync: true, file, cwd: copy }, readdirSync(copy));
}

async function build(folder: string): Promise<void> {
  const args = ['--import', 'tsx', 'scripts/build.ts', folder];
  try {
    await promisify(execFile)(process.execPath, args, { cwd: packageRoot });
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    throw new InputError(`Could not build adcp-codegen in ${packageRoot}:\n${stdout || message}`);
  }
}
