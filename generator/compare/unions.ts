import { excludesByTag } from '../model/analysis/tags.js';
import { dereference, isAnything } from '../model/graph.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf, derive, join, negate, type Atoms } from '../sample/atoms.js';
import { tagsOf, constraintsOf, namedKeys } from '../sample/constraints.js';
import { describeArm } from './describe.js';
import { bySide, opposite, sides, type Side, type Sides } from './sides.js';
import { Vocabulary } from './vocabulary.js';
import { matchArms } from './arms.js';
import type { Comparing, Pair } from './pair.js';
import { possibleKinds } from './values.js';

/** Nested and side-by-side unions multiply. Past this many cases, a union is compared whole. */
const maxCases = 500;
const maxOverlapChecks = 2000;

function armsOf({ oneOf, anyOf }: SchemaNode): SchemaNode[] {
  return oneOf ?? anyOf ?? [];
}

/** The union of an arm that only groups other arms: each of them says more than it does. */
function innerUnion(arm: SchemaNode): SchemaNode | undefined {
  const atoms = atomsOf([arm]);
  const [rule, ...more] = atoms.rules;
  if (!rule || more.length > 0 || !hasSubstance(rule)) return undefined;
  const { size } = namedKeys(atoms);
  const saysMore = (inner: SchemaNode) => new Vocabulary([inner]).fields.size > size;
  return size === 0 || armsOf(rule).every(saysMore) ? rule : undefined;
}

/** The arms, with nested unions opened, so that regrouping them is no change. */
function formsOf(union: SchemaNode): SchemaNode[] {
  return armsOf(union).flatMap((arm) => {
    const inner = innerUnion(arm);
    if (!inner) return arm;
    const allOf = atomsOf([arm]).plain.filter((atom) => !isAnything(atom));
    return formsOf(inner).map((form) =>
      allOf.length === 0
        ? form
        : derive(form, { ref: form, allOf, title: dereference(form).title }),
    );
  });
}

/**
 * Splits the pair into one for each arm of a changed union. Each holds the keywords around the
 * union as well, so a field may move into or out of the arms. Returns whether it did.
 */
export function compareArms(comparing: Comparing, changed: Sides<SchemaNode[]>): boolean {
  const { constraints, pair, split, report } = comparing;
  const unions = bySide((side) => changed[side].find(hasSubstance));
  const origin = unions.new ?? unions.old;
  if (!origin || !isWorthSplitting(comparing, unions)) return false;

  // A side without a union is a union of one.
  const arms = bySide((side) => {
    const union = unions[side];
    return union ? formsOf(union) : [derive(origin, {})];
  });
  if (casesSoFar(pair) * Math.max(arms.old.length, arms.new.length) > maxCases) return false;
  const around = bySide((side): Atoms => {
    const { plain, rules } = constraints[side];
    return { plain, rules: rules.filter((rule) => rule !== unions[side]) };
  });
  const caseOf = (side: Side, arm: SchemaNode) => join([around[side], atomsOf([arm])]);

  const matches = matchArms(arms, caseOf, comparing.prints);
  for (const match of matches) {
    const label = describeArm(unions.new ? match.new : match.old);
    split(
      bySide((side) => caseOf(side, match[side])),
      { label, arms: match, siblings: matches.length },
    );
  }
  for (const side of sides) {
    for (const arm of arms[side].filter((it) => !matches.some((match) => match[side] === it))) {
      const form = unions[side] ? `the form where ${describeArm(arm)}` : 'its single form';
      const other = opposite(side);
      report({
        kind: side === 'new' ? 'union-arm-added' : 'union-arm-removed',
        message: `${side === 'new' ? 'gains' : 'loses'} ${form}`,
        origins: [arm],
        demands: { [other]: derive(arm, { allOf: pair.whole[other] }) },
        given: arm,
      });
    }
  }
  const demands = bySide((side) => {
    const union = unions[side];
    const anyOf = union ? overlaps(comparing, union, around[side].plain) : [];
    return anyOf.length > 0 ? negate(derive(origin, { anyOf })) : undefined;
  });
  if (demands.old ?? demands.new) {
    const message = 'must fit exactly one of several forms that overlap, and they have changed';
    report({ kind: 'union-changed', message, origins: [origin], demands });
  }
  return true;
}

/** Arms that only require or forbid fields are a rule about one form, not forms of their own. */
function hasSubstance(rule: SchemaNode): boolean {
  const describesValue = (atom: SchemaNode) =>
    atom.types ?? atom.properties ?? atom.items ?? atom.enum ?? atom.const;
  return armsOf(rule).some((arm) => {
    const { plain, rules } = atomsOf([arm]);
    return plain.some(describesValue) || rules.some(hasSubstance);
  });
}

/** A union that only one side has is split if the other side's fields have moved into it. */
function isWorthSplitting(
  { constraints }: Comparing,
  unions: Sides<SchemaNode | undefined>,
): boolean {
  const side = unions.old ? 'old' : 'new';
  const union = unions[side];
  if (!union || unions[opposite(side)]) return true;
  const single = constraints[opposite(side)];
  if (possibleKinds(single).includes('object') && namedKeys(single).size === 0) return false;
  const around = namedKeys(constraints[side]);
  const inside = new Vocabulary([union]).fields;
  const hasMoved = (key: string) => inside.has(key) && !around.has(key);
  return around.size === 0 || [...namedKeys(single)].some(hasMoved);
}

function casesSoFar({ part }: Pair): number {
  if (!part) return 1;
  return part.siblings * casesSoFar(part.of);
}

/** The ways to fit two arms of a `oneOf` at once: all that it forbids beyond an `anyOf`. */
function overlaps(comparing: Comparing, union: SchemaNode, around: SchemaNode[]): SchemaNode[] {
  const nested = armsOf(union).flatMap((arm) => {
    const inner = innerUnion(arm);
    const { plain } = atomsOf([arm]);
    const ways = inner ? overlaps(comparing, inner, [...around, ...plain]) : [];
    return ways.map((way) => derive(way, { allOf: [way, ...plain] }));
  });
  const arms = (union.oneOf ?? []).map((arm) => {
    const constraints = constraintsOf(atomsOf([...around, arm]));
    return { arm, tags: tagsOf(constraints), isObject: constraints.kinds.join() === 'object' };
  });
  const suspects = arms.flatMap((one, index) =>
    arms
      .slice(index + 1)
      .filter((other) => !((one.isObject || other.isObject) && excludesByTag(one.tags, other.tags)))
      .map((other) => [one.arm, other.arm]),
  );
  if (suspects.length > maxOverlapChecks) return [...nested, negate(union)];
  const own = suspects
    .filter((both) => comparing.search.solve([...around, ...both], 200) !== 'impossible')
    .map((allOf) => derive(union, { allOf }));
  return [...nested, ...own];
}
