import { isAnything } from '../model/graph.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf, join, negate } from '../sample/atoms.js';
import { describe, describeRule } from './describe.js';
import { bySide, opposite, sides, type Sides } from './sides.js';
import type { Comparing } from './pair.js';

/** The rules of each side that the other lacks. */
export function changedRules({ constraints, prints }: Comparing): Sides<SchemaNode[]> {
  return bySide((side) => {
    const others = new Set(constraints[opposite(side)].rules.map(prints.of));
    return constraints[side].rules.filter((rule) => !others.has(prints.of(rule)));
  });
}

export function compareRules(comparing: Comparing, changed: Sides<SchemaNode[]>): void {
  const { prints } = comparing;
  const left = bySide((side) => new Set(changed[side]));
  const pairUp = (
    keyOf: (rule: SchemaNode) => unknown,
    use: (rules: Sides<SchemaNode>) => void,
  ) => {
    for (const before of left.old) {
      const key = keyOf(before);
      const after = key === undefined ? undefined : [...left.new].find((it) => keyOf(it) === key);
      if (!after) continue;
      left.old.delete(before);
      left.new.delete(after);
      use({ old: before, new: after });
    }
  };
  const report = (rules: Partial<Sides<SchemaNode>>) => reportRule(comparing, rules);

  pairUp(
    ({ conditional }) => conditional && prints.of(conditional.condition),
    (rules) => compareBranches(comparing, rules, changed),
  );
  pairUp(({ conditional }) => conditional?.whenTrue && prints.of(conditional.whenTrue), report);
  pairUp(sortOf, report);
  for (const side of sides) {
    for (const rule of left[side]) {
      const key = rule.not && soleRequiredKey(rule.not);
      if (key === undefined) report({ [side]: rule });
      else {
        const message = side === 'new' ? 'is now forbidden' : 'is no longer forbidden';
        comparing.report({
          kind: 'rule-changed',
          key,
          message,
          origins: [rule],
          demands: { [side]: rule },
        });
      }
    }
  }
}

function soleRequiredKey(node: SchemaNode): string | undefined {
  const [key, ...more] = node.required ?? [];
  return more.length === 0 && isAnything({ ...node, required: undefined }) ? key : undefined;
}

function sortOf({ anyOf, oneOf, contains, allOf }: SchemaNode): string | undefined {
  return ((anyOf ?? oneOf) && 'union') ?? (contains && 'contains') ?? (allOf && 'rest');
}

function reportRule({ report }: Comparing, demands: Partial<Sides<SchemaNode>>): void {
  const texts = bySide((side) => demands[side] && describeRule(demands[side]));
  const origins = [demands.new, demands.old].filter((rule) => rule !== undefined);
  let message = `has a changed rule: ${texts.new}`;
  if (texts.old === undefined) message = `has a new rule: ${texts.new}`;
  else if (texts.new === undefined) message = `drops the rule: ${texts.old}`;
  else if (texts.old !== texts.new) message += `; was: ${texts.old}`;
  const kind = origins.some((rule) => sortOf(rule) === 'union') ? 'union-changed' : 'rule-changed';
  report({ kind, message, origins, demands });
}

/** Under the same `if`, `then` is compared with `then` and `else` with `else`. */
function compareBranches(
  { constraints, prints, split }: Comparing,
  rules: Sides<SchemaNode>,
  changed: Sides<SchemaNode[]>,
): void {
  const condition = rules.new.conditional?.condition;
  if (!condition) return;
  for (const branch of ['whenTrue', 'whenFalse'] as const) {
    const taken = bySide((side) => [rules[side].conditional?.[branch] ?? []].flat());
    if (prints.ofAll(taken.old) === prints.ofAll(taken.new)) continue;
    const atoms = bySide((side) => {
      const unchanged = constraints[side].rules.filter((rule) => !changed[side].includes(rule));
      return join([{ plain: constraints[side].plain, rules: unchanged }, atomsOf(taken[side])]);
    });
    const clause = describe(condition);
    const [label, given] =
      branch === 'whenTrue' ? [clause, condition] : [`not (${clause})`, negate(condition)];
    split(atoms, { label, given, siblings: 1 });
  }
}
