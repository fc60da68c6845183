import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** A new folder that is removed when the process ends, also by Ctrl-C. */
export function temporaryFolder(prefix = join(tmpdir(), 'adcp-codegen-')): string {
  if (folders.length === 0) {
    process.once('exit', () => folders.forEach(remove));
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    }
  }
  const folder = mkdtempSync(prefix);
  folders.push(folder);
  return folder;
}
