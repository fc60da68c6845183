import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  arbitrarySchema,
  arbitrarySchemaWith,
  arbitraryValue,
} from '../../support/arbitrary-schema.js';
import { evaluate } from './plain-evaluator.js';
import { validatorOf } from './support.js';

const runs = {
  endOnFailure: true,
  seed: Number(process.env.SEED ?? 3),
  numRuns: Number(process.env.RUNS ?? 120),
};
const values = fc.sample(arbitraryValue, { seed: runs.seed, numRuns: 120 });

function assertAgrees(schema, judge) {
  const validator = validatorOf(schema);
  let accepted = 0;
  for (const value of values) {
    const valid = judge(value);
    const issues = validator.validate(value);
    assert.is(validator.is(value), valid, JSON.stringify(value));
    assert.is(issues.length === 0, valid, JSON.stringify(value));
    assert.not(
      issues.some(({ keyword }) => keyword === 'depth'),
      JSON.stringify(value),
    );
    if (valid) accepted++;
  }
  return accepted;
}

test('agrees with Ajv on random schemas, but for the rare verdict that Ajv gets wrong', () => {
  let accepted = 0;
  let departures = 0;
  const property = fc.property(arbitrarySchemaWith({ unevaluated: false }), (schema) => {
    const options = { strict: false, meta: false, validateSchema: false, allErrors: true };
    const compiler = new Ajv2020(options);
    // Its tracking of evaluated keys can throw, even where no keyword needs it.
    compiler.opts.unevaluated = false;
    const ajv = compiler.compile(schema);
    accepted += assertAgrees(schema, (value) => {
      const standard = evaluate(schema, value) !== undefined;
      if (ajv(value) !== standard) departures++;
      return standard;
    });
  });
  fc.assert(property, runs);
  assert.ok(accepted > runs.numRuns * 10, 'Too few values were valid to mean anything.');
  assert.ok(departures < (runs.numRuns * values.length) / 200, `${departures} verdicts differ.`);
});

test('agrees with a plain reading of the standard, unevaluated keywords included', () => {
  const property = fc.property(arbitrarySchema, (schema) => {
    assertAgrees(schema, (value) => evaluate(schema, value) !== undefined);
  });
  fc.assert(property, runs);
});

/** Copies of the value, each with one part replaced or one part added. */
function* plantings(value, alien) {
  yield alien;
  if (typeof value !== 'object' || value === null) return;
  yield Array.isArray(value) ? [...value, alien] : { ...value, extra: alien };
  for (const [key, item] of Object.entries(value)) {
    for (const planted of plantings(item, alien)) {
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: planted });
    }
  }
}

test('no schema lets through what is not JSON, wherever it is', () => {
  const cycle = [];
  cycle.push(cycle, [cycle]);
  const property = fc.property(
    arbitrarySchema,
    fc.constantFrom(NaN, new Date(0), 1n, cycle),
    (schema, alien) => {
      const validator = validatorOf(schema);
      for (const value of values
        .filter((each) => validator.is(each))
        .slice(0, alien === cycle ? 3 : 25)) {
        for (const planted of plantings(value, alien)) {
          assert.is(validator.is(planted), false);
          assert.is(validator.validate(planted)[0].keyword, alien === cycle ? 'depth' : 'json');
        }
      }
    },
  );
  fc.assert(property, runs);
});

test('undefined and inherited properties change no verdict', () => {
  const disguise = (value, base) => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => disguise(item, base));
    const entries = Object.entries(value).map(([key, item]) => [key, disguise(item, base)]);
    return Object.assign(base(), Object.fromEntries(entries));
  };
  const bases = [
    () => ({ a: undefined, kind: undefined }),
    () => Object.create({ a: 1, kind: 'a' }),
  ];
  const property = fc.property(arbitrarySchema, fc.constantFrom(...bases), (schema, base) => {
    const validator = validatorOf(schema);
    for (const value of values)
      assert.is(validator.is(disguise(value, base)), validator.is(value), JSON.stringify(value));
  });
  fc.assert(property, runs);
});

test.run();
