// Checks the types and the outbound guard against a whole tree:
// `npm run conformance:types -- [--schemas TREE] [--payloads FILE]`.
// The tree is the locked one by default. FILE has JSON Lines of `{ schema, data, valid }`.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { loadConfig } from '../../generator/config.js';
import { fieldTableOf } from '../../generator/emit/fields/index.js';
import { layout } from '../../generator/emit/layout.js';
import { generate } from '../../generator/generate.js';
import { loadModel } from '../../generator/load/index.js';
import type { Model } from '../../generator/model/types.js';
import { ensureCache } from '../../generator/sync/index.js';
import { type FieldTable, pruneUndeclared } from '../../runtime/fields/index.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { readCorpus } from '../validators/samples.js';
import { surveyFields } from './types/declared.js';
import { assignment, Snippets } from './types/snippets.js';
import { sweep } from './types/sweep.js';
import { verdict } from './types/verdict.js';

/** Call the result after the snippets are compiled. */
function checkPayloads(file: string, model: Model, snippets: Snippets): () => void {
  const documents = new Map(model.documents.map((document) => [document.path, document]));
  const valid = readCorpus(file).filter((payload) => payload.valid);
  const trials = valid.map(({ schema, data }, index) => {
    const document = documents.get(schema);
    if (!document) throw new Error(`The tree has no ${schema}. Give its own with --schemas.`);
    const { value, undeclared } = pruneUndeclared(fieldTableOf(document.root), data);
    const { declared, strays } = surveyFields(document.root, data);
    const path = `./generated/${layout.types(document)}`;
    return {
      name: `valid payload ${index + 1} (${schema})`,
      isExact: undeclared.length === 0,
      strays: strays.filter((stray) => undeclared.every(({ pointer }) => pointer !== stray)),
      lost: undeclared.map(({ pointer }) => pointer).filter((pointer) => declared.has(pointer)),
      errors: snippets.add(assignment(path, document.name, value)),
    };
  });
  return () => {
    const compile = (subject: string, some: typeof trials) => {
      const faults = some.filter(({ errors }) => errors()).map((t) => `${t.name}: ${t.errors()}`);
      verdict(subject, some.length, faults);
    };
    const judged = trials.filter(({ strays }) => strays.length === 0);
    const exact = judged.filter(({ isExact }) => isExact);
    const others = judged.filter(({ isExact }) => !isExact);
    compile('valid payloads with only declared fields compile', exact);
    if (others.length > 0) compile('the others compile once the guard has pruned them', others);
    for (const { name, strays } of trials.filter((trial) => !judged.includes(trial))) {
      console.log(`note ${name} is not judged: no pattern of its map declares ${strays[0]}`);
    }
    const losses = trials.filter(({ lost }) => lost.length > 0);
    const faults = losses.map(({ name, lost }) => `${name}: ${lost.join()}`);
    verdict('valid payloads keep every declared field', trials.length, faults);
  };
}

const text = { type: 'string' } as const;
const { values: flags } = parseArgs({ options: { schemas: text, payloads: text } });
const own = loadConfig(repoRoot);
if (!flags.schemas) await ensureCache(own);
const schemas = resolve(flags.schemas ?? own.schemas);
const project = { ...loadConfig(tempFolder()), schemas, descriptions: false };
await generate(project);
const { model } = loadModel(schemas, project);
const tablesUrl = pathToFileURL(join(project.out, layout.fields)).href;

const snippets = new Snippets();
const reportPayloads = flags.payloads && checkPayloads(flags.payloads, model, snippets);
const swept = sweep(model, snippets, (await import(tablesUrl)) as Record<string, FieldTable>);
const errors = snippets.compile(project.root);
verdict('generated projects compile', 1, errors ? [errors] : []);
if (reportPayloads) reportPayloads();
const { total, tsc, guard, beyondTypes, unreached } = swept();
verdict(
  'closed object types in which tsc catches a misspelt field',
  total - beyondTypes.length,
  tsc,
);
for (const place of beyondTypes) console.log(`note no type can rule out an open arm at ${place}`);
verdict('closed object types in which the guard catches it', total, guard);
for (const place of unreached) console.log(`note no valid reply was found for a type at ${place}`);
