import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { counted, printable } from '../../runtime/validation/messages.js';
import { usesCache } from '../config.js';
import { unreadableFile } from '../load/files/json-file.js';
import { ensureCache } from '../sync/index.js';
import { formatProblem, InputError, shownPath, type Problem } from '../problems.js';
import { inspector, type Findings } from '../validate/findings.js';
import { readPayloads, type Payload } from '../validate/payloads.js';
import { loadNamedSchema, uncheckedFormats } from '../validate/schema.js';
import type { Run } from './command.js';

const standardInput = '<stdin>';

export const run: Run = async ({ positionals: [name = '', ...paths], flags, config }) => {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new InputError('error: Name a file to check, or pipe one in.');
  }
  if (usesCache(config)) await ensureCache(config);
  const schema = loadNamedSchema(name, config);
  for (const format of uncheckedFormats(schema)) {
    console.error(
      `warning: Your check of the format "${format}" runs only in generated validators.`,
    );
  }
  const inspect = inspector(schema.root);
  const kept: Findings = { issues: [], undeclared: [] };
  const unreadable: string[] = [];
  const tally = { checked: 0, invalid: 0, undeclared: 0 };

  for (const path of paths.length > 0 ? paths : ['-']) {
    const file = path === '-' ? standardInput : shownPath(path);
    for (const payload of await payloadsAt(path, file)) {
      if (payload instanceof InputError) {
        unreadable.push(payload.message);
        continue;
      }
      const { issues, undeclared } = inspect(payload, file);
      tally.checked++;
      if (issues.length > 0) tally.invalid++;
      tally.undeclared += undeclared.length;
      if (flags['json']) {
        kept.issues.push(...issues);
        kept.undeclared.push(...undeclared);
      } else print({ issues, undeclared });
    }
  }

  const { checked, invalid } = tally;
  const valid = invalid === 0 && unreadable.length === 0;
  if (flags['json']) {
    const result = { schema: schema.path, valid, checked, invalid, ...kept, unreadable };
    console.log(JSON.stringify(result, null, 2));
  } else if (checked > 0) {
    const fields = tally.undeclared > 0 ? `, ${counted(tally.undeclared, 'undeclared field')}` : '';
    console.log(`${schema.path}: ${checked - invalid} valid, ${invalid} invalid${fields}.`);
  }
  if (unreadable.length > 0) throw new InputError(unreadable.join('\n'));
  return valid ? 0 : 1;
};

async function payloadsAt(path: string, file: string): Promise<Iterable<Payload | InputError>> {
  try {
    return readPayloads(await (path === '-' ? buffer(process.stdin) : readFile(path)), file);
  } catch (error) {
    return [unreadableFile(file, error)];
  }
}

function print({ issues, undeclared }: Findings): void {
  if (issues.length + undeclared.length === 0) return;
  const problems: Problem[] = [
    ...issues.map((issue) => ({ ...issue, severity: 'error' as const })),
    ...undeclared.map((field) => ({ ...field, severity: 'warning' as const })),
  ];
  console.log(problems.map((problem) => printable(formatProblem(problem))).join('\n'));
}
