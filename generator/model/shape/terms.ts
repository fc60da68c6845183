import { isAnything } from '../graph.js';
import type { NamedNode, SchemaNode } from '../types.js';

/**
 * What a schema's `properties` do. `define` declares them and closes the object. `refine`, in a
 * conditional branch, declares them but leaves an open map open. `test`, in `if` or `not`, only
 * narrows what is declared elsewhere.
 */
export type Role = 'define' | 'refine' | 'test';

export type Leaf = { id: number } &
  /** The node's own keywords hold, leaving aside those that apply other schemas in place. */
  (
    | { kind: 'holds'; node: SchemaNode; role: Role }
    /** One of those keywords fails. */
    | { kind: 'fails'; node: SchemaNode }
    | { kind: 'keys'; required: string[]; forbidden: string[]; role: Role }
  );

export type NamedTerm = { kind: 'named'; node: NamedNode; body: Term; id: number };

/**
 * The schemas that apply to one position, as a formula. It accepts every value that they accept,
 * and perhaps more. Equal formulas are one object; `id` is for keys, never for order or output.
 */
export type Term = NamedTerm | Leaf | { kind: 'all' | 'any'; terms: Term[]; id: number };

export const ANYTHING: Term = { kind: 'all', terms: [], id: 0 };
export const NOTHING: Term = { kind: 'any', terms: [], id: 1 };
let nextId = 2;

/** Each arm of a `oneOf` is told to exclude the others only up to this many arms. */
const MAX_EXCLUSIVE_ARMS = 16;
const MAX_LOOSE_HEIGHT = 2;

export function memoize<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = make(key)));
    return value;
  };
}

export function all(terms: Term[]): Term {
  return terms.includes(NOTHING) ? NOTHING : combine('all', terms);
}

/** `ANYTHING` does not absorb the other terms, since they may declare fields. */
export function any(terms: Term[]): Term {
  return combine('any', terms);
}

export function both(first: Term, second: Term): Term {
  if (first === second || second === ANYTHING) return first;
  return first === ANYTHING ? second : all([first, second]);
}

// Held by a member, so that they are freed with its model.
const combinationsWith = memoize((_member: Term) => new Map<string, Term>());

function combine(kind: 'all' | 'any', members: Term[]): Term {
  const distinct = new Set<Term>();
  for (const member of members) {
    if (member.kind === kind) for (const inner of member.terms) distinct.add(inner);
    else distinct.add(member);
  }
  const terms = [...distinct];
  if (terms.length < 2) return terms[0] ?? (kind === 'all' ? ANYTHING : NOTHING);
  const known = combinationsWith(terms.reduce((a, b) => (a.id > b.id ? a : b)));
  const key = kind + terms.map(({ id }) => id).join();
  const term = known.get(key) ?? { kind, terms, id: nextId++ };
  known.set(key, term);
  return term;
}

const heightOf: (term: Term) => number = memoize((term: Term) => {
  return 'terms' in term ? 1 + term.terms.reduce((most, t) => Math.max(most, heightOf(t)), 0) : 0;
});

/**
 * Like `any`, but a deeply nested formula gives way to the union of its smallest parts, which
 * accepts and declares no less. A recursive schema would otherwise nest deeper at every level.
 */
export function looselyAny(terms: Term[]): Term {
  const parts = (term: Term): Term[] =>
    'terms' in term && term.terms.length > 0 ? [...new Set(term.terms.flatMap(parts))] : [term];
  return any(terms.flatMap((term) => (heightOf(term) > MAX_LOOSE_HEIGHT ? parts(term) : term)));
}

const lowered = {
  define: memoize((node: SchemaNode) => withName(node, lower(node, 'define'))),
  refine: memoize((node: SchemaNode) => lower(node, 'refine')),
  test: memoize((node: SchemaNode) => lower(node, 'test')),
};

export function termOf(node: SchemaNode, role: Role = 'define'): Term {
  return lowered[role](node);
}

function withName(node: SchemaNode, body: Term): Term {
  if (node.name === undefined) return body;
  return { kind: 'named', node: node as NamedNode, body, id: nextId++ };
}

function lower(node: SchemaNode, role: Role): Term {
  if (node.never) return NOTHING;
  const parts: Term[] = [];
  if (node.ref) parts.push(termOf(node.ref, roleOfTarget(node.ref, role)));
  for (const member of node.allOf ?? []) parts.push(termOf(member, role));
  if (hasShapeKeywords(node)) parts.push(holds(node, role));
  if (node.not) parts.push(negationOf(node.not));
  if (node.oneOf) parts.push(exactlyOne(node.oneOf, role));
  if (node.anyOf) parts.push(any(node.anyOf.map((arm) => termOf(arm, role))));
  if (node.conditional ?? node.dependentRequired ?? node.dependentSchemas) {
    parts.push(...conditionsOf(node, role === 'test' ? 'test' : 'refine'));
  }
  return parts.length === 1 ? (parts[0] ?? ANYTHING) : all(parts);
}

const plainScalars = new Map<string, Term>();

/** Most schemas say no more to types than `string`, so they share one term. */
function holds(node: SchemaNode, role: Role): Term {
  const { types } = node;
  if (!types || node.enum || node.const || types.includes('object') || types.includes('array')) {
    return { kind: 'holds', node, role, id: nextId++ };
  }
  const key = types.join();
  let term = plainScalars.get(key);
  if (!term) {
    term = { kind: 'holds', node: { types } as SchemaNode, role: 'define', id: nextId++ };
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
    (node.required ?? node.staysOpen ?? node.propertyNames) ||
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

function conditionsOf(node: SchemaNode, role: Role): Term[] {
  const keys = (required: string[], forbidden: string[], keysRole: Role): Term => {
    return { kind: 'keys', required, forbidden, role: keysRole, id: nextId++ };
  };
  const ifPresent = (key: string, then: Term) =>
    then === ANYTHING ? then : any([keys([], [key], 'test'), both(keys([key], [], 'test'), then)]);
  const found: Term[] = [];
  if (node.conditional) {
    const { condition, whenTrue, whenFalse } = node.conditional;
    const [then, otherwise] = [whenTrue, whenFalse].map((n) => (n ? termOf(n, role) : ANYTHING));
    if (then && otherwise && then !== otherwise) {
      const passes = both(termOf(condition, 'test'), then);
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
  if (hasShapeKeywords(node)) ways.push({ kind: 'fails', node, id: nextId++ });
  if (node.ref) ways.push(negationOf(node.ref));
  for (const member of node.allOf ?? []) ways.push(negationOf(member));
  if (node.anyOf) ways.push(all(node.anyOf.map(negationOf)));
  if (node.not) ways.push(termOf(node.not, 'test'));
  return ways.includes(ANYTHING) ? ANYTHING : any(ways);
});

const negatable = {
  ref: undefined,
  allOf: undefined,
  anyOf: undefined,
  not: undefined,
  types: undefined,
  const: undefined,
  enum: undefined,
  required: undefined,
  properties: undefined,
  additionalProperties: undefined,
} satisfies Partial<SchemaNode>;

function hasOnlyNegatableKeywords(node: SchemaNode): boolean {
  return !describesExtraKeys(node) && isAnything({ ...node, ...negatable });
}

export interface Logic<Value> {
  leaf(leaf: Leaf): Value;
  all(values: Value[]): Value;
  any(values: Value[]): Value;
}

/** Evaluates formulas in one logic, each once. */
export function evaluator<Value>(logic: Logic<Value>): (term: Term) => Value {
  const evaluate = memoize((term: Term): Value => {
    if (term.kind === 'named') return evaluate(term.body);
    return 'terms' in term ? logic[term.kind](term.terms.map(evaluate)) : logic.leaf(term);
  });
  return evaluate;
}
