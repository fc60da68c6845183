import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Draft } from '../../../runtime/advertise/draft.js';
import { expectedAt } from '../../../runtime/advertise/expected.js';
import { rewrite } from '../../../runtime/advertise/keywords.js';
import { Outline } from '../../../runtime/advertise/outline.js';
import { atOnce } from '../../../runtime/slices.js';
import { isRecord } from '../../../runtime/json.js';
import { WireSchema } from '../../../runtime/wire-schema.js';
import { arbitrarySchema, arbitraryValue } from '../../support/arbitrary-schema.js';
import { evaluate } from '../../generator/validators/plain-evaluator.js';
import { advertised, toolOf } from './support.js';

const runs = {
  includeErrorInReport: true,
  endOnFailure: true,
  seed: Number(process.env.SEED ?? 5),
  numRuns: Number(process.env.RUNS ?? 100),
};
const values = fc.sample(arbitraryValue, { seed: runs.seed, numRuns: 100 });
const rootCombinators = '$ref allOf anyOf oneOf not if then else dependentSchemas'.split(' ');

// Ajv gets a few verdicts on random schemas wrong, so the judge is the plain evaluator. It knows no
// formats: here the pattern `^a` is the format `uuid` when the generator reads the schema, and a
// client either checks it as that pattern or ignores it.
const swap = (schema, from, to) =>
  rewrite(schema, (copy) => {
    const [[keyword, value]] = Object.entries(from);
    const { [keyword]: found, ...rest } = copy;
    if (found !== value) return copy;
    return 'pattern' in to && rest.pattern
      ? { ...rest, allOf: [rest.allOf ?? [], to].flat() }
      : { ...rest, ...to };
  });
const [pattern, format] = [{ pattern: '^a' }, { format: 'uuid' }];

function toolWith(schema) {
  const written = swap(schema, pattern, format);
  try {
    return toolOf({ ...written, type: 'object' }, written);
  } catch (error) {
    // The generator refuses an input that can never be an object.
    fc.pre(!error.message.includes('must be an object'));
    throw error;
  }
}

function assertTakes(shown, valid) {
  for (const client of [swap(shown, format, pattern), swap(shown, format, {})]) {
    for (const value of valid) {
      if (evaluate(client, value)) continue;
      assert.unreachable(`${JSON.stringify(client)} refuses ${JSON.stringify(value)}`);
    }
  }
  return valid.length;
}

const validFor = (schema) => values.filter((value) => evaluate(schema, value));

const newOutline = () => new Outline({ isForWriting: true });

function grown(draft, bytes) {
  atOnce(Draft.grow([draft], { each: bytes, all: bytes }));
  return draft.schema;
}

test('an advertised schema takes every valid value, whole or at any budget', () => {
  let checked = 0;
  const property = fc.property(
    arbitrarySchema,
    fc.integer({ min: 0, max: 3000 }),
    (schema, bytes) => {
      const tool = toolWith(schema);
      const { inputSchema, outputSchema } = tool;
      const requests = validFor({ ...schema, type: 'object' });
      for (const input of [
        advertised(tool, 'input'),
        grown(newOutline().ofArguments(inputSchema.root, ''), bytes),
      ]) {
        checked += assertTakes(input, requests);
        assert.equal(
          rootCombinators.filter((keyword) => keyword in input),
          [],
        );
        assert.ok(Object.values(input.properties).every(({ type }) => type));
        for (const key in schema.properties) assert.ok(key in input.properties, key);
      }
      const outline = grown(newOutline().ofValue(outputSchema.root), bytes);
      for (const output of [advertised(tool, 'output'), outline]) {
        checked += assertTakes(output, validFor(schema));
      }
    },
  );
  fc.assert(property, runs);
  assert.ok(checked > runs.numRuns * 30, 'Too few values were valid to mean anything.');
});

test("a schema across releases takes each release's values, as far as it declares their fields", () => {
  const hasNoFields = (value) => !JSON.stringify(value).includes('":');
  const property = fc.property(arbitrarySchema, arbitrarySchema, (newer, older) => {
    const [first, second] = [newer, older].map((schema) => toolWith(schema).outputSchema);
    const across = (...others) => {
      const outputSchema = WireSchema.acrossReleases(first, others);
      return advertised({ name: 'do', outputSchema }, 'output');
    };
    assertTakes(across(first), validFor(newer));
    assertTakes(across(second), [...validFor(newer), ...validFor(older)].filter(hasNoFields));
  });
  fc.assert(property, { ...runs, numRuns: Math.ceil(runs.numRuns / 4) });
});

test('an expected shape is found, or left out, for any value', () => {
  const objects = values.filter(isRecord).slice(0, 10);
  const property = fc.property(arbitrarySchema, (schema) => {
    const { inputSchema } = toolWith(schema);
    for (const value of objects) {
      const shapes = expectedAt(['/a', '/b/0', '/kind/c'], inputSchema, value, 1000);
      assert.ok(JSON.stringify([...shapes.values()]).length < 1050);
      if (schema.properties?.a !== undefined) assert.ok(shapes.has('/a'));
    }
  });
  fc.assert(property, { ...runs, numRuns: Math.ceil(runs.numRuns / 4) });
});

test.run();
