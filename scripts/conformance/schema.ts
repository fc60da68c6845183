// Runs the official JSON Schema test suite against emitted validators.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Validator } from '../../generator/emit/validators/in-process.js';
import { loadModelFromFiles } from '../../generator/load/index.js';
import type { Draft, ModelOptions } from '../../generator/model/types.js';
import { formatNames } from '../../runtime/validation/format-names.js';
import { importEmitted } from '../validators/emitted.js';

interface Group {
  description: string;
  schema: unknown;
  tests: { description: string; data: unknown; valid: boolean }[];
}

const drafts: Record<string, Draft> = {
  draft4: 'draft-04',
  draft6: 'draft-06',
  draft7: 'draft-07',
  'draft2019-09': '2019-09',
  'draft2020-12': '2020-12',
};

async function validatorFor(schema: unknown, options: Partial<ModelOptions>): Promise<Validator> {
  const { model } = loadModelFromFiles({ 'root.json': schema }, options);
  const root = model.documents.filter(({ path }) => path === 'root.json');
  const validator = (await importEmitted(root)).get('root.json');
  if (!validator) throw new Error('The schema gave no validator.');
  return validator;
}

/** The failures of a group, one for each test that fails. */
async function runGroup(group: Group, options: Partial<ModelOptions>): Promise<string[]> {
  try {
    const validator = await validatorFor(group.schema, options);
    return group.tests
      .filter(({ data, valid }) => {
        const issues = validator.validate(data);
        const isExplained = issues.every(({ keyword }) => keyword !== 'depth');
        return validator.is(data) !== valid || (issues.length === 0) !== valid || !isExplained;
      })
      .map(({ description }) => description);
  } catch (error) {
    return group.tests.map(({ description }) => `${description}: ${String(error)}`);
  }
}

async function runFiles(label: string, files: string[], options: Partial<ModelOptions>) {
  let total = 0;
  let failed = 0;
  for (const file of files) {
    for (const group of JSON.parse(readFileSync(file, 'utf8')) as Group[]) {
      const failures = await runGroup(group, options);
      for (const failure of failures) {
        console.error(`FAIL ${label} ${basename(file)}: ${group.description}: ${failure}`);
      }
      total += group.tests.length;
      failed += failures.length;
    }
  }
  console.log(`${label}: ${total - failed} passed, ${failed} failed`);
  if (failed > 0 || total === 0) process.exitCode = 1;
}

function jsonFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));
}

const [suite] = process.argv.slice(2);
if (suite === undefined) {
  console.error('Usage: npm run conformance:schema -- PATH/TO/JSON-Schema-Test-Suite');
  process.exit(2);
}

for (const [folder, defaultDraft] of Object.entries(drafts)) {
  const remotes = { 'http://localhost:1234/': resolve(suite, 'remotes') };
  const options = { defaultDraft, remotes, refSiblings: 'ignore' } as const;
  const tests = join(suite, 'tests', folder);
  const formats = jsonFiles(join(tests, 'optional/format')).filter((file) =>
    formatNames.has(basename(file, '.json')),
  );
  await runFiles(`${defaultDraft} required`, jsonFiles(tests), { ...options, formats: 'annotate' });
  await runFiles(`${defaultDraft} formats`, formats, { ...options, formats: 'assert' });
}
