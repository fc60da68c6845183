import { memoize } from '../collections.js';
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

export function newId(): number {
  return nextId++;
}

const MAX_LOOSE_HEIGHT = 2;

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
