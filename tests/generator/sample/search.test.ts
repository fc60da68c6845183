import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { serialOf } from '../../../generator/sample/atoms.js';
import { satisfies } from '../../../generator/sample/satisfies.js';
import { Search } from '../../../generator/sample/search.js';
import { modelOfSchema, picker, randomSchema, values } from './small-world.js';

const numRuns = Number(process.env.RANDOM_SCHEMAS ?? 300);

test('on random schemas, what the search finds is valid and what it rules out does not exist', () => {
  const tally = { found: 0, impossible: 0, missed: 0 };
  const property = fc.property(picker, (pick) => {
    const schema = { allOf: [randomSchema(pick, 2), { not: randomSchema(pick, 2) }] };
    const story = JSON.stringify(schema);
    const [{ root }] = modelOfSchema(schema).documents;
    const validator = compileValidator(root);
    const valid = values.filter((value) => validator.is(value));
    assert.equal(
      values.filter((value) => satisfies(root, value)),
      valid,
      story,
    );

    const outcome = new Search(serialOf).solve([root], 2000);
    if (outcome === 'impossible') {
      assert.equal(valid, [], story);
      tally.impossible++;
    } else if (outcome !== 'undecided') {
      assert.ok(validator.is(outcome.value), `${JSON.stringify(outcome.value)} for ${story}`);
      tally.found++;
    } else if (valid.length > 0) tally.missed++;
  });
  fc.assert(property, { seed: 11, numRuns });
  assert.ok(
    tally.impossible > numRuns / 20 && tally.missed < tally.found / 50,
    JSON.stringify(tally),
  );
});

test.run();
