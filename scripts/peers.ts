import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const repoRoot = join(import.meta.dirname, '..');
export const officialSdk = '@adcp/sdk@14.0.0-beta.7';

/**
 * Installs packages that only benchmarks and conformance runs need, once, apart from the
 * project's own dependencies. Returns the folder that holds their `node_modules`.
 */
export function installPeers(...specs: string[]): string {
  const folder = join(repoRoot, '.cache/peers', specs.join('+').replaceAll(/[^\w.+-]/g, '_'));
  if (existsSync(folder)) return folder;
  console.error(`Installing ${specs.join(', ')}`);
  mkdirSync(dirname(folder), { recursive: true });
  // Checks run side by side, so the folder appears whole or not at all.
  const draft = mkdtempSync(`${folder}-`);
  try {
    writeFileSync(join(draft, 'package.json'), '{ "private": true, "type": "module" }\n');
    execFileSync('npm', ['install', '--loglevel=error', ...specs], {
      cwd: draft,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** The official SDK's package folder, which also holds four schema trees and the storyboards. */
export function officialSdkFolder(): string {
  return join(installPeers(officialSdk), 'node_modules/@adcp/sdk');
}

/** One of the SDK's schema trees: `v2.5`, `3.0`, `3.1` or `3.2.0-beta.5`. */
export function sdkTree(version: string): string {
  return join(officialSdkFolder(), 'dist/lib/schemas-data', version);
}
