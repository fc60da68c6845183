import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../../runtime/json.js';
import { readJsonFile } from '../load/files/json-file.js';
import { InputError } from '../problems.js';

export const recordFile = 'comply.json';

/** How many steps passed in the best full run, by protocol: `mcp`, or `mcp@3.0.25` for another release. */
export function readRecord(root: string): Record<string, number> {
  const file = join(root, recordFile);
  const record = existsSync(file) ? readJsonFile(file) : {};
  if (isRecord(record) && Object.values(record).every(Number.isInteger)) {
    return record as Record<string, number>;
  }
  const message = 'This must be an object of step counts, such as { "mcp": 300 }.';
  throw InputError.of([{ file, severity: 'error', message }]);
}

export function raiseRecord(root: string, name: string, passed: number): void {
  // Read again, since a run over the other protocol may have ended meanwhile.
  const record = { ...readRecord(root), [name]: passed };
  writeFileSync(join(root, recordFile), `${JSON.stringify(record, null, 2)}\n`);
}
