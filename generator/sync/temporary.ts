import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** A new folder that is removed when the process exits. */
export function temporaryFolder(): string {
  if (folders.length === 0) process.once('exit', () => folders.forEach(remove));
  const folder = mkdtempSync(join(tmpdir(), 'adcp-codegen-'));
  folders.push(folder);
  return folder;
}
