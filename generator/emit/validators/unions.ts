import { areDisjoint, asTaggedArm, guaranteesOf } from '../../model/analysis/guarantees.js';
import {
  declaredTypes,
  everyType,
  kindOf,
  typeBits,
  type Primitive,
  type Types,
} from '../../model/analysis/json-types.js';
import { hasOnly } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { literal, quote } from '../source.js';
import { and, call, choices, equals, fault, helper, line, list, or, routine } from './code.js';
import type { Code, Line } from './code.js';
import { resolve, switchTag } from './inspect.js';
import { callCheck, check, checkOf, maxWrittenOut } from './schema.js';
import { fieldOf, has, isOwnObject, silent, type Subject } from './subject.js';
import { armsCheckWhole } from './whole.js';

export type UnionKeyword = 'anyOf' | 'oneOf';

export function unionCheck(node: SchemaNode, keyword: UnionKeyword, given: Subject): Code {
  const subject = { ...given, isWhole: armsCheckWhole(node, keyword, given) };
  const arms = node[keyword] ?? [];
  const values = enumerated(arms);
  if (values) return helper('member', subject.value, choices(values), subject.report);
  if (isOwnObject(subject) && switchTag(arms)) {
    return call(routine(keyword, node), subject.value, subject.report);
  }
  return tryArms(arms, keyword, subject);
}

/** The values of a union of distinct constants: the usual way to give an enum's members titles. */
function enumerated(arms: readonly SchemaNode[]): Set<Primitive> | undefined {
  const isConstant = (arm: SchemaNode): boolean =>
    arm.const !== undefined &&
    hasOnly(arm, 'const', 'types') &&
    (declaredTypes(arm) & typeBits[kindOf(arm.const.value)]) !== 0;
  if (!arms.every(isConstant)) return undefined;
  const values = new Set(arms.flatMap((arm) => [...(guaranteesOf(arm).values ?? [])]));
  return values.size === arms.length ? values : undefined;
}

/** The body of the routine that picks an object's arm by its tag. No other arm could match. */
export function tagSwitch(node: SchemaNode, keyword: UnionKeyword, given: Subject): Line[] {
  const subject = { ...given, isWhole: armsCheckWhole(node, keyword, given) };
  const arms = node[keyword] ?? [];
  const tag = switchTag(arms);
  if (!tag) throw new Error(`The ${keyword} at ${node.file}#${node.pointer} has no tag.`);
  const groups = new Map<string, { labels: string; indexes: number[] }>();
  for (const [value, indexes] of tag.arms) {
    const labels = `${groups.get(indexes.join())?.labels ?? ''}case ${literal(value)}: `;
    groups.set(indexes.join(), { labels, indexes });
  }
  const cases = [...groups.values()].map(({ labels, indexes }) => {
    const candidates = indexes.flatMap((index) => arms[index] ?? []);
    return line(2, `${labels}return `, tryArms(candidates, keyword, subject), ';');
  });
  const wrongTag = helper('wrongTag', 'report', 'value', quote(tag.key), choices(tag.arms.keys()));
  return [
    // A copy, so that TypeScript does not narrow the field in each case.
    line(1, `const tag = ${fieldOf(tag.key)};`),
    line(1, 'switch (tag) {'),
    ...cases,
    line(2, 'default: return ', wrongTag, ';'),
    line(1, '}'),
  ];
}

function tryArms(arms: readonly SchemaNode[], keyword: UnionKeyword, subject: Subject): Code {
  if (arms[0] && arms.length === 1) return check(arms[0], subject);
  const checks = list(arms.map((arm) => checkOf(arm, subject)));
  const explain = fault('unmatched', subject.report, quote(keyword), subject.value, checks);
  if (arms.length > maxWrittenOut) return or(helper(keyword, subject.value, checks), explain);
  // An arm that only asks which fields are there is written out, so that it can use the loop's flags.
  const verdicts = arms.map((arm) =>
    subject.report && (subject.isWhole || !hasOnly(arm, 'required', 'not'))
      ? and(precondition(arm, arms, subject), callCheck(arm, silent(subject)))
      : check(arm, silent(subject)),
  );
  const passes =
    keyword === 'anyOf' || areExclusive(arms, subject.types)
      ? or(...verdicts)
      : equals({ op: '+', parts: verdicts }, '1');
  return or(passes, explain);
}

function areExclusive(arms: readonly SchemaNode[], types: Types): boolean {
  const known = arms.map(guaranteesOf);
  return known.every((left, index) =>
    known.slice(index + 1).every((right) => areDisjoint(left, right, types)),
  );
}

/** A glance at one field that spares the check of an arm that cannot match. */
function precondition(arm: SchemaNode, arms: readonly SchemaNode[], subject: Subject): Code {
  const known = guaranteesOf(arm);
  const isObject = isOwnObject(subject);
  if (!isObject && (subject.types !== everyType || known.types !== typeBits.object)) return 'true';
  if (!resolve(arm).properties && known.members.length === 1) return 'true';
  const gate = isObject ? 'true' : helper('object', 'value');
  for (const key of known.required) {
    const [only, ...others] = asTaggedArm(known).valuesOf(key) ?? [];
    if (only === undefined || others.length > 0) continue;
    return and(gate, helper('constant', fieldOf(key), literal(only)));
  }
  const telling = [...known.required].find((key) =>
    arms.some((other) => !guaranteesOf(other).required.has(key)),
  );
  return telling === undefined ? 'true' : and(gate, has(telling));
}
