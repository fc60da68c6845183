// Turns schemas into formulas.
import type { Json } from '../../../runtime/json.js';
import { memoize } from '../collections.js';
import { dereference, hasOnly, isAnything } from '../graph.js';
import type { NamedNode, SchemaNode } from '../types.js';
import {
  all,
  any,
  ANYTHING,
  both,
  type NamedTerm,
  newId,
  NOTHING,
  type Role,
  type Term,
} from './formula.js';
import { type TagSwitch, tagSwitchesOf } from './tag-rules.js';

export * from './formula.js';

/** Each arm of a `oneOf` is told to exclude the others only up to this many arms. */
const MAX_EXCLUSIVE_ARMS = 16;

const lowered = {
  define: memoize((node: SchemaNode) => withName(node, lower(node, 'define'))),
  refine: memoize((node: SchemaNode) => lower(node, 'refine')),
  test: memoize((node: SchemaNode) => lower(node, 'test')),
};

export function termOf(node: SchemaNode, role: Role = 'define'): Term {
  return lowered[role](node);
}

/** The formula of a schema itself, rather than a reference to it by name. */
export function bodyOf(node: SchemaNode): Term {
  const term = termOf(node);
  return term.kind === 'named' && term.node === node ? term.body : term;
}

function withName(node: SchemaNode, body: Term): Term {
  if (node.name === undefined) return body;
  return { kind: 'named', node: node as NamedNode, body, id: newId() };
}

function lower(node: SchemaNode, role: Role): Term {
  if (node.never) return NOTHING;
  const parts: Term[] = [];
  if (node.ref) parts.push(termOf(node.ref, roleOfTarget(node.ref, role)));
  const switches = node.allOf ? tagSwitchesOf(node.allOf) : [];
  if (node.allOf) {
    const switched = new Set(switches.flatMap(({ members }) => members));
    for (const member of node.allOf) if (!switched.has(member)) parts.push(termOf(member, role));
  }
  // The leaf of a titled arm tells which objects come from it, even if it says nothing itself.
  const isTitled = node.title && node.name === undefined && (node.allOf ?? node.not ?? node.ref);
  if (hasShapeKeywords(node) || (isTitled && dereference(node) === node)) {
    parts.push(holds(node, role));
  }
  const branchRole = role === 'test' ? 'test' : 'refine';
  for (const each of switches) parts.push(casesOf(each, branchRole));
  if (node.not) parts.push(negationOf(node.not));
  if (node.oneOf) parts.push(exactlyOne(node.oneOf, role));
  if (node.anyOf) parts.push(any(node.anyOf.map((arm) => termOf(arm, role))));
  if (node.conditional ?? node.dependentRequired ?? node.dependentSchemas) {
    parts.push(...conditionsOf(node, branchRole));
  }
  return parts.length === 1 ? (parts[0] ?? ANYTHING) : all(parts);
}

const plainScalars = new Map<string, Term>();

/** Most schemas say no more to types than `string`, so they share one term. */
function holds(node: SchemaNode, role: Role): Term {
  const { types } = node;
  if (!types || node.enum || node.const || types.includes('object') || types.includes('array')) {
    return { kind: 'holds', node, role, id: newId() };
  }
  const key = types.join();
  let term = plainScalars.get(key);
  if (!term) {
    term = { kind: 'holds', node: { types } as SchemaNode, role: 'define', id: newId() };
    plainScalars.set(key, term);
  }
  return term;
}

/** A branch that refers to a whole type defines the value, rather than refining it. */
function roleOfTarget(target: SchemaNode, role: Role): Role {
  return role === 'refine' && (target.types || !target.properties) ? 'define' : role;
}

function hasShapeKeywords(node: SchemaNode): boolean {
  return Boolean(node.types ?? node.const ?? node.enum) || describesContent(node);
}

function describesContent(node: SchemaNode): boolean {
  return Boolean(
    node.properties?.size ||
    (node.required ?? node.staysOpen ?? node.isOpen ?? node.propertyNames) ||
    (node.prefixItems ?? node.items ?? node.unevaluatedItems ?? node.contains) ||
    describesExtraKeys(node),
  );
}

/** Whether the formula can add no declared field to those of the formulas beside it. */
export function onlyNarrows(term: Term): boolean {
  if (term.kind === 'named') return false;
  if ('terms' in term) return term.terms.every(onlyNarrows);
  if (term.kind === 'fails' || term.role === 'test') return true;
  return term.kind === 'holds' && !describesContent(term.node);
}

/** The named type that a formula is, but for parts that only narrow it. */
export function narrowedType(term: Term): NamedTerm | undefined {
  const parts = term.kind === 'all' ? term.terms.filter((part) => !onlyNarrows(part)) : [term];
  return parts.length === 1 && parts[0]?.kind === 'named' ? parts[0] : undefined;
}

export function describesExtraKeys(node: SchemaNode): boolean {
  const { patternProperties, additionalProperties, unevaluatedProperties } = node;
  return Boolean(
    patternProperties?.length ||
    (additionalProperties && !isAnything(additionalProperties)) ||
    (unevaluatedProperties && !isAnything(unevaluatedProperties)),
  );
}

function exactlyOne(arms: SchemaNode[], role: Role): Term {
  const presenceTests = arms.length > MAX_EXCLUSIVE_ARMS ? [] : arms.filter(onlyRequires);
  const without = (arm: SchemaNode) => presenceTests.filter((other) => other !== arm);
  return any(arms.map((arm) => all([termOf(arm, role), ...without(arm).map(negationOf)])));
}

function onlyRequires(node: SchemaNode): boolean {
  const negation = negationOf(node);
  return negation.kind === 'fails' && Boolean(node.required) && !node.properties?.size;
}

function onlyForbids(node: SchemaNode | undefined): boolean {
  return node?.not !== undefined && hasOnly(node, 'not') && hasOnly(node.not, 'required');
}

function keys(required: string[], forbidden: string[], role: Role): Term {
  return { kind: 'keys', required, forbidden, role, id: newId() };
}

/** One arm for each case, one for the tag's other values and one for its absence. */
function casesOf({ key, cases, whenAbsent, sparesOtherTypes }: TagSwitch, role: Role): Term {
  const tagIs = (values: Json[]) => {
    const properties = new Map([[key, { enum: values } as SchemaNode]]);
    return { properties, required: [key] } as SchemaNode;
  };
  const terms = (nodes: SchemaNode[]) => nodes.map((node) => termOf(node, role));
  const listed = cases.flatMap(({ values }) => values);
  return any([
    ...cases.map(({ values, outcomes }) =>
      all([termOf(tagIs(values), 'test'), ...terms(outcomes)]),
    ),
    both(keys([key], [], 'test'), negationOf(tagIs(listed))),
    all([keys([], [key], 'test'), ...terms(whenAbsent)]),
    sparesOtherTypes ? negationOf({ types: ['object'] } as SchemaNode) : NOTHING,
  ]);
}

function conditionsOf(node: SchemaNode, role: Role): Term[] {
  const ifPresent = (key: string, then: Term) =>
    then === ANYTHING ? then : any([keys([], [key], 'test'), both(keys([key], [], 'test'), then)]);
  const found: Term[] = [];
  if (node.conditional) {
    const { condition, whenTrue, whenFalse } = node.conditional;
    const [then, otherwise] = [whenTrue, whenFalse].map((n) => (n ? termOf(n, role) : ANYTHING));
    if (then && otherwise && then !== otherwise) {
      // "Never both keys" must take a value in whose type one of them is merely optional.
      const isExclusion = !whenFalse && hasOnly(condition, 'required') && onlyForbids(whenTrue);
      const passes = isExclusion ? then : both(termOf(condition, 'test'), then);
      found.push(any([passes, both(negationOf(condition), otherwise)]));
    } else if (then) found.push(then);
  }
  for (const [key, others] of node.dependentRequired ?? []) {
    found.push(ifPresent(key, keys(others, [], role)));
  }
  for (const [key, schema] of node.dependentSchemas ?? []) {
    found.push(ifPresent(key, termOf(schema, role)));
  }
  return found;
}

/** Accepts every value that the schema rejects. */
export const negationOf = memoize((node: SchemaNode): Term => {
  if (node.never || !hasOnlyNegatableKeywords(node)) return ANYTHING;
  const ways: Term[] = [];
  if (hasShapeKeywords(node)) ways.push({ kind: 'fails', node, id: newId() });
  if (node.ref) ways.push(negationOf(node.ref));
  for (const member of node.allOf ?? []) ways.push(negationOf(member));
  if (node.anyOf) ways.push(all(node.anyOf.map(negationOf)));
  if (node.not) ways.push(termOf(node.not, 'test'));
  return ways.includes(ANYTHING) ? ANYTHING : any(ways);
});

function hasOnlyNegatableKeywords(node: SchemaNode): boolean {
  const applied = ['ref', 'allOf', 'anyOf', 'not'] as const;
  const own = ['types', 'const', 'enum', 'required', 'properties', 'additionalProperties'] as const;
  return !describesExtraKeys(node) && hasOnly(node, ...applied, ...own);
}
