// Holds emitted validators to recorded verdicts, and to Ajv's on mutated AdCP payloads.

import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { Validator } from '../../generator/emit/validators/in-process.js';
import { loadModel } from '../../generator/load/index.js';
import { smallestValue } from '../../generator/sample/index.js';
import { ajvFor } from '../validators/ajv.js';
import { importEmitted } from '../validators/emitted.js';
import { mutator } from '../validators/mutate.js';
import { corpusTree, loadRelease, readCorpus, type Sample } from '../validators/samples.js';

const mutationsPerRelease = 40_000;

const ajvUri = fullFormats.uri as (text: string) => boolean;
const ajvEmail = fullFormats.email as RegExp;

/** Ajv's formats, less their departures from the RFCs. `departures.test.ts` pins each one. */
const amendedFormats = {
  uri: (text: string): boolean => {
    const hasBadPort = /^[^:]+:\/\/(?:[^/?#@]*@)?[^/?#@[:]*:\d*[^/?#@\d][^/?#@]*(?:[/?#]|$)/.test(
      text,
    );
    const hasEmptyPath = /^[a-z][a-z\d+.-]*:$/i.test(text);
    return hasEmptyPath || (ajvUri(text) && !hasBadPort);
  },
  // A domain may have a single label.
  email: (text: string): boolean => ajvEmail.test(`${text}.example`),
};

/** The verdict, if the guard and the issues agree on it. */
function verdictOf(validator: Validator | undefined, data: unknown): boolean | undefined {
  const issues = validator?.validate(data) ?? [];
  const isExplained = issues.every(({ keyword }) => keyword !== 'depth');
  const valid = validator?.is(data);
  return isExplained && valid === (issues.length === 0) ? valid : undefined;
}

function finish(label: string, total: number, failures: Sample[], note = ''): void {
  for (const failure of failures.slice(0, 10)) console.error(`FAIL ${JSON.stringify(failure)}`);
  console.log(`${label}: ${total - failures.length} passed, ${failures.length} failed${note}`);
  if (failures.length > 0 || total === 0) process.exitCode = 1;
}

async function checkCorpus(file: string, tree: string): Promise<void> {
  const corpus = readCorpus(file);
  const validators = await importEmitted(loadModel(tree).model.documents);
  const failures = corpus.filter(
    ({ schema, data, valid }) => verdictOf(validators.get(schema), data) !== valid,
  );
  finish('recorded verdicts', corpus.length, failures);
}

async function checkMutations(version: Parameters<typeof loadRelease>[0], extra: Sample[]) {
  const { model, schemas, samples } = loadRelease(version);
  const validators = await importEmitted(model.documents);
  const ajv = ajvFor(schemas);
  const amendedAjv = ajvFor(schemas, { formats: amendedFormats });
  const smallest = model.documents.map(({ path, root }) => ({
    schema: path,
    data: smallestValue(root) ?? null,
  }));
  const seeds = [...samples, ...extra, ...smallest].filter(({ schema, data }) =>
    validators.get(schema)?.is(data),
  );
  const mutate = mutator(
    1,
    seeds.map(({ data }) => data),
  );
  const failures: Sample[] = [];
  const counts = { valid: 0, departures: 0 };
  for (let index = 0; index < mutationsPerRelease; index++) {
    const { schema, data: original } = seeds[index % seeds.length] ?? { schema: '', data: null };
    const data = mutate(original);
    const valid = verdictOf(validators.get(schema), data);
    if (valid) counts.valid++;
    if (valid === ajv(schema)(data)) continue;
    if (valid === amendedAjv(schema)(data)) counts.departures++;
    else failures.push({ schema, data });
  }
  finish(
    `AdCP ${version} mutations`,
    mutationsPerRelease,
    failures,
    ` (${counts.valid} valid; ${counts.departures} where Ajv departs from a format's RFC)`,
  );
}

const [corpusFile, tree] = process.argv.slice(2);
if (corpusFile !== undefined) await checkCorpus(corpusFile, tree ?? corpusTree(corpusFile));
for (const version of ['3.0', '3.1', '3.2.0-beta.5'] as const) {
  await checkMutations(version, corpusFile === undefined ? [] : readCorpus(corpusFile));
}
