import { nearest } from '../../runtime/validation/nearest.js';
import { snakeCase } from '../model/names.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf } from '../sample/atoms.js';
import { constraintsOf, namedKeys } from '../sample/constraints.js';
import type { Sides } from './sides.js';
import type { Comparing } from './pair.js';
import { possibleKinds } from './values.js';

/** Beyond this many removed-and-added combinations, the object was rewritten, not renamed. */
const maxCombinations = 10_000;

/** From the name of a removed field to that of the added one that probably replaces it. */
export function likelyRenames(
  only: Sides<Map<string, SchemaNode>>,
  { constraints, prints }: Comparing,
): Map<string, string> {
  const renames = new Map<string, string>();
  if (only.old.size * only.new.size > maxCombinations) return renames;
  const free = new Map(only.new);
  for (const [before, schema] of only.old) {
    const own = constraintsOf(atomsOf([schema]));
    const alike = [...free].filter(([, other]) => {
      return possibleKinds(constraintsOf(atomsOf([other]))).join() === possibleKinds(own).join();
    });
    const names = alike.map(([name]) => name);
    const twins = alike.filter(([, it]) => prints.of(it) === prints.of(schema)).map(([it]) => it);
    const isDistinctive = own.values !== undefined || namedKeys(own).size > 0;
    const isRequired = constraints.old.required.has(before);
    const after =
      nearest(before, names) ??
      sole(names.filter((name) => extendsName(name, before) || extendsName(before, name))) ??
      sole(
        twins.filter((name) => isDistinctive || (isRequired && constraints.new.required.has(name))),
      );
    if (after === undefined) continue;
    renames.set(before, after);
    free.delete(after);
  }
  return renames;
}

/** Whether `long` is `short` with words added: `media_buy_deliveries` and `deliveries`. */
function extendsName(long: string, short: string): boolean {
  return `_${snakeCase(long)}_`.includes(`_${snakeCase(short)}_`);
}

function sole(names: string[]): string | undefined {
  return names.length === 1 ? names[0] : undefined;
}
