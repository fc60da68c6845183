import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { allDrafts, keywords } from '../../generator/load/resolve/keywords.js';
import { InputError } from '../../generator/problems.js';
import { arbitrarySchema, arbitraryValue } from '../support/arbitrary-schema.js';
import { object, project, typeErrors } from '../support/project.js';
import { tempFolder, writeTree } from '../support/tree.js';

const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? 40);

const pointers = fc.constantFrom('#', '#/$defs/first', '#/nowhere', 'shared.json', 'absent.json');
const anyKeyword = fc.dictionary(
  fc.constantFrom(...keywords.keys()),
  fc.oneof(arbitraryValue, pointers),
  { minKeys: 1, maxKeys: 2, noNullPrototype: true },
);
/** Half are sound. The others have keywords with any value, in a tree of any draft. */
const trees = fc.record({
  reply: arbitrarySchema,
  shared: arbitrarySchema,
  damage: fc.option(fc.record({ more: anyKeyword, draft: fc.constantFrom(...allDrafts) }), {
    freq: 2,
  }),
});

function filesOf({ reply, shared, damage }) {
  const response = { ...reply, ...damage?.more };
  if (damage && response.$schema === reply.$schema) delete response.$schema;
  return {
    'adcp-codegen.config.json': { schemas: 'spec', defaultDraft: damage?.draft },
    'spec/shared.json': shared,
    'spec/try-request.json': object({ shared: { $ref: 'shared.json' } }, []),
    'spec/try-response.json': response,
  };
}

test('random schemas give output that compiles, or an error that names its place', async () => {
  const folder = tempFolder();
  let refused = 0;
  for (const [at, tree] of fc.sample(trees, { seed, numRuns }).entries()) {
    const root = writeTree(join(folder, `tree${at}`), filesOf(tree));
    try {
      await generate(loadConfig(root));
    } catch (error) {
      assert.instance(error, InputError, `${error.stack}\n${JSON.stringify(tree)}`);
      assert.match(error.message, /\.json:\d+:\d+: error: \S/, JSON.stringify(tree));
      refused++;
    }
  }
  assert.ok(refused > 0 && refused < numRuns / 2, `${refused} of ${numRuns} were refused`);
  assert.is(typeErrors(folder), '');
});

test('the stub of a reply that is no object compiles, and throws only if none fits the type', async () => {
  const replies = {
    nothing: [{ type: 'null' }, 'exact(null)'],
    word: [{ enum: ['ok', 'no'] }, "exact('ok'"],
    digit: [{ const: -1 }, 'exact(-1'],
    list: [{ items: { type: 'string' } }, 'exact(['],
    crowded: [{ ...object({ a: true }), minProperties: 2 }, 'throw new Error'],
  };
  const files = Object.entries(replies).flatMap(([name, [schema]]) => [
    [`${name}-request.json`, object()],
    [`${name}-response.json`, schema],
  ]);
  const seller = project(Object.fromEntries(files));
  await seller.generate();
  for (const [name, [, body]] of Object.entries(replies)) {
    assert.match(seller.read(`handlers/${name}.ts`), body);
  }
  assert.is(typeErrors(seller.root), '');
});

test.run();
