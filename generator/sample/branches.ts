import { isRecord, type Json } from '../../runtime/json.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf, derive, exclusion, negate } from './atoms.js';
import type { Constraints } from './constraints.js';
import { withField, withItem, withoutFields } from './goals.js';
import { satisfies } from './satisfies.js';
import type { Search } from './search.js';
import { violations } from './violations.js';

/** Schemas to add to a conjunction. */
export type Branch = SchemaNode[];

/**
 * The ways to satisfy a rule that the value `tried` breaks. Every value that satisfies the rule
 * fits one of them, unless `search.markIncomplete()` is called.
 */
export function* waysToSatisfy(
  rule: SchemaNode,
  tried: Json,
  constraints: Constraints,
  search: Search,
): Generator<Branch> {
  const { anyOf, oneOf, not, conditional } = rule;
  if (anyOf) yield* anyOf.map((arm) => [arm]);
  else if (oneOf) {
    for (const [index, arm] of oneOf.entries()) {
      yield [arm, ...oneOf.toSpliced(index, 1).map(negate)];
    }
  } else if (not) yield* waysToBreak(not, constraints, search);
  else if (conditional) {
    const { condition, whenTrue, whenFalse } = conditional;
    const branches = [
      [condition, ...(whenTrue ? [whenTrue] : [])],
      [negate(condition), ...(whenFalse ? [whenFalse] : [])],
    ];
    // Keeping the condition as it stands changes the value least.
    yield* satisfies(condition, tried) ? branches : branches.reverse();
  } else if (rule.dependentRequired ?? rule.dependentSchemas) {
    const { key, consequence } = dependencyOf(rule);
    yield* [[consequence], [withoutFields(rule, [key])]];
  } else search.markIncomplete();
}

export function dependencyOf(rule: SchemaNode): { key: string; consequence: SchemaNode } {
  for (const [key, consequence] of rule.dependentSchemas ?? []) return { key, consequence };
  const [key = '', required] = [...(rule.dependentRequired ?? [])][0] ?? [];
  return { key, consequence: derive(rule, { types: ['object'], required }) };
}

function* waysToBreak(
  node: SchemaNode,
  constraints: Constraints,
  search: Search,
): Generator<Branch> {
  const held = new Set([...constraints.plain, ...constraints.rules].map(search.identify));
  const isBreakable = (atom: SchemaNode) => !held.has(search.identify(atom));
  const { plain, rules } = atomsOf([node]);
  for (const atom of plain.filter(isBreakable)) {
    for (const violation of violations(atom, constraints, search)) yield [violation];
  }
  for (const rule of rules.filter(isBreakable)) yield* waysToBreakRule(rule, search);
}

function* waysToBreakRule(rule: SchemaNode, search: Search): Generator<Branch> {
  const { anyOf, oneOf, not, conditional, contains, minContains = 1, maxContains } = rule;
  if (anyOf) yield anyOf.map(negate);
  else if (oneOf) {
    yield oneOf.map(negate);
    for (const [index, arm] of oneOf.entries()) {
      for (const other of oneOf.slice(index + 1)) yield [arm, other];
    }
  } else if (not) yield [not];
  else if (conditional) {
    const { condition, whenTrue, whenFalse } = conditional;
    if (whenTrue) yield [condition, negate(whenTrue)];
    if (whenFalse) yield [negate(condition), negate(whenFalse)];
  } else if (contains) {
    if (minContains > 0) yield [derive(rule, { types: ['array'], items: negate(contains) })];
    if (maxContains !== undefined) {
      yield [derive(rule, { types: ['array'], contains, minContains: maxContains + 1 })];
    }
    if (minContains > 1) search.markIncomplete();
  } else if (rule.dependentRequired ?? rule.dependentSchemas) {
    const { key, consequence } = dependencyOf(rule);
    yield [withField(key, derive(rule, {})), negate(consequence)];
  } else search.markIncomplete();
}

/** Some of the ways to differ from an array or object. */
export function* waysToDiffer(origin: SchemaNode, value: Json): Generator<Branch> {
  const other = (than: Json) => exclusion(origin, { enum: [than] });
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield [withItem(index, other(item))];
    yield [derive(origin, { minItems: value.length + 1 })];
  } else if (isRecord(value)) {
    for (const [key, field] of Object.entries(value)) yield [withField(key, other(field))];
    yield [derive(origin, { minProperties: Object.keys(value).length + 1 })];
  }
  yield [exclusion(origin, { types: [Array.isArray(value) ? 'array' : 'object'] })];
}
