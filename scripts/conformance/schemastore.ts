// Generates SchemaStore's schemas, checks the verdicts on its examples, and compiles it all.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { emit } from '../../generator/emit/index.js';
import { layout } from '../../generator/emit/layout.js';
import { loadModel } from '../../generator/load/index.js';
import type { ObjectsMode } from '../../generator/model/types.js';
import { tempFolder } from '../scratch.js';
import { importEmitted } from '../validators/emitted.js';
import { examplesOf, storeUrls } from './schemastore/examples.js';
import { peerTypes, peerValidator } from './schemastore/peers.js';
import { assignment, Snippets } from './types/snippets.js';

const usage = `Usage: npm run conformance:schemastore -- STORE [NAME...] [options]
STORE has schemas/, test/ and negative_test/. Its sample.json, if any, names the schemas to run.
  --peers       also run json-schema-to-typescript and Ajv, and compare the sizes of the types
  --no-compile  do not run tsc
  --keep DIR    write the output there
  --verbose     print each schema's time, and each example that does not compile`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: 'boolean' },
    'no-compile': { type: 'boolean' },
    keep: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});
const [store = '', ...chosen] = positionals;
if (store === '') {
  console.error(usage);
  process.exit(2);
}

const maxSeconds = 10;
const maxSizeRatio = 5;
// A tenth of the examples hold keys that their schema does not declare, which exact types refuse.
const minCompiling = { exact: 0.89, open: 0.99 };

const schemas = join(store, 'schemas');
const sample = join(store, 'sample.json');
const listed = existsSync(sample)
  ? (JSON.parse(readFileSync(sample, 'utf8')) as string[])
  : readdirSync(schemas).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
const remotes = Object.fromEntries(storeUrls.map((url) => [url, schemas]));
const output = flags.keep ?? tempFolder();
const snippets = new Snippets();
const assignments = {
  exact: new Map<string, () => string>(),
  open: new Map<string, () => string>(),
};
const tallies = new Map<string, { passed: number; all: number }>();
let slowest = { name: '', seconds: 0 };
let largest = { name: '', ratio: 0 };

function count(what: string, passed: boolean): void {
  const tally = tallies.get(what) ?? { passed: 0, all: 0 };
  tallies.set(what, { passed: tally.passed + Number(passed), all: tally.all + 1 });
}

function expect(what: string, passed: boolean, detail: string): void {
  count(what, passed);
  if (passed) return;
  console.error(`FAIL ${what}: ${detail}`);
  process.exitCode = 1;
}

async function generate(name: string, objects: ObjectsMode) {
  const { model } = loadModel(join(schemas, `${name}.json`), { remotes, objects });
  const parts = objects === 'open' ? 'types' : 'all';
  const { files } = await emit(model, { handlersPath: '../handlers', outPath: '.', parts });
  const root = model.documents.find(({ path }) => path === `${name}.json`);
  if (!root) throw new Error('It gave no type.');
  const folder = `./${objects}/${name}`;
  for (const [path, text] of files) {
    mkdirSync(dirname(join(output, folder, path)), { recursive: true });
    writeFileSync(join(output, folder, path), text);
  }
  return { root, files, module: `${folder}/${layout.types(root)}` };
}

/** By default the peer leaves out the definitions that the root does not use, and we keep them. */
async function compareSize(name: string, ours: number, peerDefault: number): Promise<void> {
  const what = `have types at most ${maxSizeRatio} times the peer's in size`;
  const isSmall = ours <= peerDefault * maxSizeRatio;
  count(`${what}, with its defaults`, isSmall);
  const whole = isSmall ? '' : await peerTypes(schemas, name, true).catch(() => '');
  const theirs = Math.max(peerDefault, whole.length);
  const ratio = ours / theirs;
  if (ratio > largest.ratio) largest = { name, ratio };
  const detail = `${name}: ${ratio.toFixed(1)} times ${theirs} bytes`;
  expect(`${what}, with its unused definitions`, ratio <= maxSizeRatio, detail);
}

async function run(name: string): Promise<void> {
  const started = process.cpuUsage();
  const exact = await generate(name, 'exact').catch((error: unknown) => String(error));
  if (typeof exact === 'string' && exact.includes('under "remotes"')) {
    if (flags.verbose) console.log(`${name}: needs another host`);
    return count('left out, since they need another host', true);
  }
  const { user, system } = process.cpuUsage(started);
  const seconds = (user + system) / 1e6;
  if (flags.verbose) console.log(`${name}: ${seconds.toFixed(2)} s`);
  if (seconds > slowest.seconds) slowest = { name, seconds };
  const examples = examplesOf(store, name);
  const peerText = flags.peers ? await peerTypes(schemas, name).catch(() => undefined) : undefined;
  if (flags.peers) {
    count('generate with json-schema-to-typescript', peerText !== undefined);
    const check = await peerValidator(schemas, name).catch(() => undefined);
    count('compile with Ajv', check !== undefined);
    for (const { value, isValid } of examples)
      count('verdicts of Ajv are right', check?.(value) === isValid);
  }
  if (typeof exact === 'string') {
    const errors = exact.split('\n').filter((line) => !line.includes(': warning: '));
    return expect('generate', false, `${name}: ${errors.slice(0, 3).join('\n  ')}`);
  }
  count('generate', true);
  expect(`take at most ${maxSeconds} s of CPU`, seconds <= maxSeconds, `${name}: ${seconds} s`);

  const validator = (await importEmitted([exact.root])).get(exact.root.path);
  for (const { file, value, isValid } of examples) {
    const [issue] = validator?.validate(value) ?? [];
    const isRight = validator?.is(value) === isValid && (issue === undefined) === isValid;
    expect(
      'verdicts are right',
      isRight,
      `${file} ${issue?.pointer ?? ''} ${issue?.message ?? ''}`,
    );
  }
  if (peerText !== undefined) {
    await compareSize(
      name,
      exact.files.get(layout.types(exact.root))?.length ?? 0,
      peerText.length,
    );
  }
  if (flags['no-compile']) return;
  const outputs = { exact, open: await generate(name, 'open') };
  for (const { file, value } of examples.filter(({ isValid }) => isValid)) {
    for (const objects of ['exact', 'open'] as const) {
      const { module, root } = outputs[objects];
      assignments[objects].set(file, snippets.add(assignment(module, root.name, value)));
    }
  }
}

for (const name of chosen.length > 0 ? chosen : listed) await run(name);

if (!flags['no-compile']) {
  const errors = snippets.compileStrictly(output);
  expect('outputs compile, all as one', errors === '', errors.slice(0, 5000));
  for (const objects of ['exact', 'open'] as const) {
    const what = `valid examples compile with "objects": "${objects}"`;
    for (const [file, errorsOf] of assignments[objects]) {
      count(what, errorsOf() === '');
      if (flags.verbose && errorsOf())
        console.log(`${objects} ${file}: ${errorsOf().slice(0, 400)}`);
    }
    const { passed = 0, all = 0 } = tallies.get(what) ?? {};
    if (passed < all * minCompiling[objects]) {
      console.error(`FAIL under ${minCompiling[objects] * 100}% of ${what}`);
      process.exitCode = 1;
    }
  }
}
for (const [what, { passed, all }] of tallies) console.log(`${passed} of ${all} ${what}`);
console.log(`Slowest: ${slowest.name}, ${slowest.seconds.toFixed(1)} s of CPU`);
if (flags.peers)
  console.log(`Largest: ${largest.name}, ${largest.ratio.toFixed(1)} times the peer's`);
if (!tallies.has('generate')) process.exitCode = 1;
