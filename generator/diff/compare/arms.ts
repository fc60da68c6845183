import type { Json } from '../../../runtime/json.js';
import { dereference } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { atomsOf, type Atoms } from '../../sample/atoms.js';
import {
  factsOf,
  fieldSchemas,
  isAmong,
  memberOf,
  type Facts,
  type Kind,
} from '../../sample/facts.js';
import type { Fingerprints } from '../fingerprint.js';
import { bySide, type Side, type Sides } from '../types.js';
import { Vocabulary } from '../vocabulary.js';
import { possibleKinds } from './values.js';

/** The values of the required fields that list theirs. */
type Tags = Map<string, Json[]>;

export function tagsOf(facts: Facts): Tags {
  const tags: Tags = new Map();
  for (const key of facts.required) {
    const { values } = factsOf(atomsOf(fieldSchemas(facts, key)));
    if (values) tags.set(key, values);
  }
  return tags;
}

/** Whether no object can have both sets of tags. */
export function tagsClash(tags: Tags, others: Tags): boolean {
  for (const [key, values] of tags) {
    const other = others.get(key);
    if (other && !values.some((value) => isAmong(other, value))) return true;
  }
  return false;
}

/** What an arm is recognised by. */
interface Profile {
  arm: SchemaNode;
  print: number;
  names: string[];
  kinds: Kind[];
  values?: Json[];
  tags: Tags;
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
  const facts = factsOf(atoms);
  const target = dereference(arm);
  const fields = new Vocabulary([...facts.plain, ...facts.rules]).fields.keys();
  return {
    arm,
    print: prints.of(arm),
    names: [target.title, target.name].filter((name) => name !== undefined),
    kinds: possibleKinds(facts),
    values: facts.values,
    tags: tagsOf(facts),
    words: new Set([...fields, ...[...facts.required].map((key) => `${key}!`)]),
  };
}

/** Zero if nothing suggests that one became the other. */
function likeness(before: Profile, after: Profile): number {
  if (before.print === after.print) return 100;
  if (!before.kinds.some((kind) => after.kinds.includes(kind))) return 0;
  if (before.values && after.values && !before.values.some(memberOf(after.values))) return 0;
  const isNamesake = before.names.some((name) => after.names.includes(name));
  if (tagsClash(before.tags, after.tags)) return isNamesake ? 0.5 : 0;
  let score = isNamesake ? 3 : 1;
  for (const [key, values] of before.tags) {
    if (values.length === 1 && after.tags.get(key)?.length === 1) score += 4;
  }
  const shared = [...before.words].filter((word) => after.words.has(word)).length;
  return score + shared / Math.max(1, before.words.size + after.words.size - shared);
}
