// Times emitted validators against Ajv, TypeBox and ata-validator, and checks how their time grows.

import { parseArgs } from 'node:util';
import { emitValidators } from '../../generator/emit/validators/index.js';
import { loadModel } from '../../generator/load/index.js';
import { rawSchemas } from '../validators/ajv.js';
import { growthRows } from '../validators/growth.js';
import { largeReply } from '../validators/large-reply.js';
import { mutator } from '../validators/mutate.js';
import { race } from '../validators/race.js';
import {
  corpusTree,
  loadRelease,
  readCorpus,
  type Release,
  type Sample,
} from '../validators/samples.js';
import { printTable } from './timing.js';
import { agreed, releaseCases, storeCases, type Case } from './validators/cases.js';

function row(label: string, cases: Case[], rounds: number): string[] {
  const payloads = cases.map(({ data }) => data);
  const jobs = (cases[0]?.tests ?? []).map((_, contender) => {
    const tests = cases.map((each) => each.tests[contender]);
    return () => {
      let passed = 0;
      for (let index = 0; index < tests.length; index++)
        if (tests[index]?.(payloads[index])) passed++;
      return passed;
    };
  });
  const times = race(jobs, rounds).map((time) => time / cases.length);
  const [ours = NaN, ajv = NaN, ...others] = times;
  const shown = (time?: number) => {
    if (time === undefined) return '';
    return time < 1000 ? `${time.toFixed(2)} µs` : `${(time / 1000).toFixed(1)} ms`;
  };
  const ratio = (time: number) => `${(time / ours).toFixed(1)}x`;
  return [
    label,
    String(cases.length),
    ...[ours, ajv, others[0], others[1]].map(shown),
    ratio(ajv),
    others.length > 0 ? ratio(Math.min(...others)) : '',
  ];
}

function loadCorpus(file: string): Release {
  const { model } = loadModel(corpusTree(file), { descriptions: false });
  return { model, schemas: rawSchemas(corpusTree(file), model), samples: readCorpus(file) };
}

const { payloads, schemastore } = parseArgs({
  options: { payloads: { type: 'string' }, schemastore: { type: 'string' } },
  strict: false,
}).values;
const rows: string[][] = [];

const corpus = typeof payloads === 'string' ? loadCorpus(payloads) : undefined;
const current = corpus ?? loadRelease('3.1');
const { verdicts, issues } = await releaseCases(current);
const judged = (samples: Sample[], isValid: boolean) =>
  samples.filter((sample) => agreed(verdicts([sample]), isValid).length > 0);
const valid = judged(current.samples, true);
rows.push(row(`3.1 ${corpus ? 'corpus' : 'storyboards'}, valid`, verdicts(valid), 200));

const mutate = mutator(
  1,
  valid.map(({ data }) => data),
);
const mutants = valid.map(({ schema, data }) => ({ schema, data: mutate(data) }));
const invalid = judged(JSON.parse(JSON.stringify(mutants)) as Sample[], false);
rows.push(row('3.1 invalid, verdict only', verdicts(invalid), 100));
rows.push(row('3.1 invalid, with all issues', issues(invalid), 300));
rows.push(row('one 10 MB `get_products` reply', agreed(verdicts([largeReply(10e6)]), true), 20));

const next = loadRelease('3.2.0-beta.5');
const nextCases = (await releaseCases(next)).verdicts(next.samples);
rows.push(row('3.2 storyboards, valid', agreed(nextCases, true), 200));
if (typeof schemastore === 'string') {
  rows.push(row("SchemaStore's examples, valid", await storeCases(schemastore), 300));
}

const head = ['Ours', 'Ajv', 'TypeBox', 'ata', 'vs Ajv', 'vs the faster of TypeBox and ata'];
printTable(['Validation', 'Payloads', ...head], rows);
printTable(['Growth', 'Small', 'Ten times the size', 'Ratio'], await growthRows());
const bytes = Buffer.byteLength(
  current.model.documents.map((document) => emitValidators(document)).join(''),
);
console.log(`All validators for 3.1: ${(bytes / 1e6).toFixed(2)} MB of source.\n`);
