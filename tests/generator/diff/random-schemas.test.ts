import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareModels } from '../../../generator/diff/changes.js';
import { Vocabulary } from '../../../generator/compare/vocabulary.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { children } from '../../../generator/model/graph.js';
import { isRecord, pointerKeys } from '../../../runtime/json.js';
import {
  modelOfSchema,
  picker,
  randomKeyword,
  randomSchema,
  values,
} from '../sample/small-world.js';

const numRuns = Number(process.env.RANDOM_SCHEMAS ?? 300);

/** A copy in which one subschema has gained or lost a keyword. */
function mutated(schema, root, pick) {
  const nodes = new Set(root.allOf);
  for (const node of nodes) for (const child of children(node)) nodes.add(child);
  const copy = structuredClone({ allOf: [schema] });
  const places = [...nodes].map(({ pointer }) =>
    pointerKeys(pointer).reduce((it, key) => it[key], copy),
  );
  const place = pick(places.filter((it) => isRecord(it) && it !== copy));
  if (!place) return schema;
  if (pick([true, false])) delete place[pick(Object.keys(place))];
  else Object.assign(place, randomKeyword(pick, 1));
  return copy.allOf[0];
}

test('whatever the keyword, a payload that is no longer accepted shows as a change', () => {
  let narrowings = 0;
  const property = fc.property(picker, (pick) => {
    const first = randomSchema(pick, 2);
    const second = mutated(first, modelOfSchema(first).documents[0].root, pick);
    for (const schemas of [
      [first, second],
      [second, first],
    ]) {
      const [before, after] = schemas.map(modelOfSchema);
      const roots = [before, after].map(({ documents }) => documents[0].root);
      const [own, other] = roots.map((root) => new Vocabulary([root]));
      const [was, now] = roots.map((root) => compileValidator(root));
      const lost = values.find((it) => was.is(it) && !now.is(it) && !own.banOnMisuse(it, other));
      if (lost === undefined) continue;
      narrowings++;
      const found = compareModels({ old: before, new: after });
      assert.ok(
        found.some(({ change }) => change.breaking !== false),
        JSON.stringify({ lost, schemas }),
      );
    }
  });
  fc.assert(property, { seed: 13, numRuns });
  assert.ok(narrowings > numRuns / 4, `only ${narrowings} edits changed a verdict`);
});

test.run();
