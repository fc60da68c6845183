import type { Json } from '../../runtime/json.js';
import { declaredFields } from '../model/analysis/declared.js';
import type { Kind } from '../model/analysis/json-types.js';
import { excludesByTag, type TaggedArm } from '../model/analysis/tags.js';
import { dereference } from '../model/graph.js';
import type { SchemaNode } from '../model/types.js';
import type { Atoms } from '../sample/atoms.js';
import { constraintsOf, memberOf, tagsOf } from '../sample/constraints.js';
import type { Fingerprints } from './fingerprint.js';
import { bySide, type Side, type Sides } from './sides.js';
import { possibleKinds } from './values.js';

/** What an arm is recognised by. */
interface Profile {
  arm: SchemaNode;
  print: number;
  names: string[];
  kinds: Kind[];
  values?: Json[];
  tags: TaggedArm;
  words: Set<string>;
}

/** Pairs each arm with the one that it became, the surest first. Some may be left over. */
export function matchArms(
  arms: Sides<SchemaNode[]>,
  caseOf: (side: Side, arm: SchemaNode) => Atoms,
  prints: Fingerprints,
): Sides<SchemaNode>[] {
  const profiles = bySide((side) =>
    arms[side].map((arm) => profileOf(arm, caseOf(side, arm), prints)),
  );
  const candidates = profiles.old
    .flatMap((before) =>
      profiles.new.map((after) => ({ before, after, score: likeness(before, after) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Profile>();
  return candidates.flatMap(({ before, after }) => {
    if (taken.has(before) || taken.has(after)) return [];
    taken.add(before).add(after);
    return { old: before.arm, new: after.arm };
  });
}

function profileOf(arm: SchemaNode, atoms: Atoms, prints: Fingerprints): Profile {
  const constraints = constraintsOf(atoms);
  const target = dereference(arm);
  const fields = declaredFields([...constraints.plain, ...constraints.rules]).keys();
  return {
    arm,
    print: prints.of(arm),
    names: [target.title, target.name].filter((name) => name !== undefined),
    kinds: possibleKinds(constraints),
    values: constraints.values,
    tags: tagsOf(constraints),
    words: new Set([...fields, ...[...constraints.required].map((key) => `${key}!`)]),
  };
}

/** Zero if nothing suggests that one became the other. */
function likeness(before: Profile, after: Profile): number {
  if (before.print === after.print) return 100;
  if (!before.kinds.some((kind) => after.kinds.includes(kind))) return 0;
  if (before.values && after.values && !before.values.some(memberOf(after.values))) return 0;
  const isNamesake = before.names.some((name) => after.names.includes(name));
  if (excludesByTag(before.tags, after.tags)) return isNamesake ? 0.5 : 0;
  let score = isNamesake ? 3 : 1;
  for (const key of before.tags.required) {
    if ([before, after].every(({ tags }) => tags.valuesOf(key)?.length === 1)) score += 4;
  }
  const shared = [...before.words].filter((word) => after.words.has(word)).length;
  return score + shared / Math.max(1, before.words.size + after.words.size - shared);
}
