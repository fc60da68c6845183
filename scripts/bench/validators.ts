// Times emitted validators against Ajv and TypeBox, and checks how their time grows.

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { AnySchemaObject } from 'ajv';
import { emitValidators } from '../../generator/emit/validators/index.js';
import { loadModel } from '../../generator/load/index.js';
import { installPeers } from '../peers.js';
import { ajvFor, rawSchemas } from '../validators/ajv.js';
import { importEmitted } from '../validators/emitted.js';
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

type Test = (value: unknown) => unknown;
/** Gives a contender's function for the schema at a path. */
type Contender = (path: string) => Test;

interface TypeBox {
  Compile(context: Record<string, AnySchemaObject>, schema: unknown): { Check: Test };
}

const peers = createRequire(join(installPeers('typebox@1.4.9'), 'package.json'));
const typeBox = (await import(pathToFileURL(peers.resolve('typebox/schema')).href)) as TypeBox;

function cached<Value>(make: (path: string) => Value): (path: string) => Value {
  const made = new Map<string, Value>();
  return (path) => {
    if (!made.has(path)) made.set(path, make(path));
    return made.get(path) as Value;
  };
}

/** Ours, Ajv and TypeBox as guards, and the first two giving every issue; TypeBox interprets that. */
async function contendersFor({ model, schemas }: Release) {
  const emitted = await importEmitted(
    model.tools.flatMap(({ request, response }) => [request, response]),
  );
  const ours = (path: string) => {
    const validator = emitted.get(path);
    if (!validator) throw new Error(`${path} is not a tool's schema.`);
    return validator;
  };
  const byId = Object.fromEntries(
    [...schemas.values()].map((schema) => [schema.$id ?? '', schema]),
  );
  const compiled = cached((path) => typeBox.Compile(byId, schemas.get(path)));
  const guards: Contender[] = [
    (path) => ours(path).is,
    ajvFor(schemas),
    cached((path) => compiled(path).Check.bind(compiled(path))),
  ];
  const explainers: Contender[] = [
    cached((path) => (value) => ours(path).validate(value).length === 0),
    ajvFor(schemas, { allErrors: true }),
  ];
  /** The tool payloads to which every contender gives this verdict. */
  const agreed = (samples: Sample[], valid: boolean): Sample[] =>
    samples.filter(
      ({ schema, data }) =>
        emitted.has(schema) && guards.every((guard) => guard(schema)(data) === valid),
    );
  return { guards, explainers, agreed };
}

function row(label: string, contenders: Contender[], samples: Sample[], rounds: number): string[] {
  const payloads = samples.map(({ data }) => data);
  const jobs = contenders.map((contender) => {
    const tests = samples.map(({ schema }) => contender(schema));
    return () => {
      let passed = 0;
      for (let index = 0; index < tests.length; index++)
        if (tests[index]?.(payloads[index])) passed++;
      return passed;
    };
  });
  const times = race(jobs, rounds).map((time) => time / samples.length);
  const [ours = NaN, ...others] = times;
  const shown = times.map((time) =>
    time < 1000 ? `${time.toFixed(2)} µs` : `${(time / 1000).toFixed(1)} ms`,
  );
  const ratios = others.map((time) => `${(time / ours).toFixed(1)}x`);
  return [
    label,
    String(samples.length),
    ...[shown[0], shown[1], shown[2], ratios[0], ratios[1]].map((cell) => cell ?? ''),
  ];
}

const { values: flags } = parseArgs({ options: { payloads: { type: 'string' } }, strict: false });
const rows: string[][] = [];

function loadCorpus(file: string): Release {
  const { model } = loadModel(corpusTree(file), { descriptions: false });
  return { model, schemas: rawSchemas(corpusTree(file), model), samples: readCorpus(file) };
}

const corpus = typeof flags.payloads === 'string' ? loadCorpus(flags.payloads) : undefined;
const current = corpus ?? loadRelease('3.1');
const { guards, explainers, agreed } = await contendersFor(current);
const valid = agreed(current.samples, true);
rows.push(row(`3.1 ${corpus ? 'corpus' : 'storyboards'}, valid`, guards, valid, 500));

const mutate = mutator(
  1,
  valid.map(({ data }) => data),
);
const mutants = valid.map(({ schema, data }) => ({ schema, data: mutate(data) }));
const invalid = agreed(JSON.parse(JSON.stringify(mutants)) as Sample[], false);
rows.push(row('3.1 invalid, verdict only', guards, invalid, 100));
rows.push(row('3.1 invalid, with all issues', explainers, invalid, 300));
rows.push(row('one 10 MB `get_products` reply', guards, agreed([largeReply(10e6)], true), 20));

const next = loadRelease('3.2.0-beta.5');
const untuned = await contendersFor(next);
rows.push(row('3.2 storyboards, valid', untuned.guards, untuned.agreed(next.samples, true), 500));

printTable(['Validation', 'Payloads', 'Ours', 'Ajv', 'TypeBox', 'vs Ajv', 'vs TypeBox'], rows);
printTable(['Growth', 'Small', 'Ten times the size', 'Ratio'], await growthRows());
const bytes = Buffer.byteLength(
  current.model.documents.map((document) => emitValidators(document)).join(''),
);
console.log(`All validators for 3.1: ${(bytes / 1e6).toFixed(2)} MB of source.\n`);
