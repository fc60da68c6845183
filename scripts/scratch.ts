import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'adcp-codegen-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new empty folder, removed when the process ends. */
export function tempFolder(): string {
  return mkdtempSync(join(scratch, 'folder-'));
}
