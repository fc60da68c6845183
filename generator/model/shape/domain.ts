import type { Json } from '../../../runtime/json.js';
import { declaredTypes, hasType, isAmong } from '../analysis/json-types.js';
import { memoize } from '../collections.js';
import type { JsonType, SchemaNode } from '../types.js';
import { evaluator, type Leaf, type Term } from './terms.js';

const KINDS = ['string', 'number', 'array', 'object'] as const;
export type Kind = (typeof KINDS)[number];

/** A set of values, told by `type`, `const` and `enum` alone. */
export interface Domain {
  /** Every value of these kinds, save those in `excluded`. */
  kinds: Kind[];
  excluded: Json[];
  /** Single values of the other kinds. Booleans and `null` are always listed here. */
  values: Json[];
}

const EVERYTHING: Domain = { kinds: [...KINDS], excluded: [], values: [true, false, null] };
const EMPTY: Domain = { kinds: [], excluded: [], values: [] };

function kindOf(value: Json): Kind | undefined {
  if (value === null || typeof value === 'boolean') return undefined;
  return Array.isArray(value) ? 'array' : (typeof value as Kind);
}

const lookupOf = memoize((values: Json[]) => new Set(values));

function lists(values: Json[], value: Json): boolean {
  const isQuickerInSet = values.length > 16 && typeof value !== 'object';
  return isQuickerInSet ? lookupOf(values).has(value) : isAmong(values, value);
}

export function contains(domain: Domain, value: Json): boolean {
  const kind = kindOf(value);
  if (kind && domain.kinds.includes(kind)) return !lists(domain.excluded, value);
  return lists(domain.values, value);
}

/** Applies a set operation: `has` says whether the result holds what each side does or does not. */
function operate(a: Domain, b: Domain, has: (inA: boolean, inB: boolean) => boolean): Domain {
  const kinds = KINDS.filter((kind) => has(a.kinds.includes(kind), b.kinds.includes(kind)));
  const result: Domain = { kinds, excluded: [], values: [] };
  for (const value of new Set([...a.values, ...b.values, ...a.excluded, ...b.excluded])) {
    const kind = kindOf(value);
    const isIn = has(contains(a, value), contains(b, value));
    if (kind && kinds.includes(kind)) {
      if (!isIn) result.excluded.push(value);
    } else if (isIn) result.values.push(value);
  }
  return result;
}

function intersect(a: Domain, b: Domain): Domain {
  if (a === EVERYTHING || b === EVERYTHING) return a === EVERYTHING ? b : a;
  return operate(a, b, (inA, inB) => inA && inB);
}

/** Halves the list, so that a union of many constants costs little more than its length. */
function unite(domains: Domain[]): Domain {
  if (domains.length < 2) return domains[0] ?? EMPTY;
  const [left, right] = [domains.slice(0, domains.length >> 1), domains.slice(domains.length >> 1)];
  return operate(unite(left), unite(right), (inA, inB) => inA || inB);
}

function subtract(a: Domain, b: Domain): Domain {
  return operate(a, b, (inA, inB) => inA && !inB);
}

export function isEmpty({ kinds, values }: Domain): boolean {
  return kinds.length === 0 && values.length === 0;
}

export function isEverything({ kinds, values }: Domain): boolean {
  return kinds.length === KINDS.length && values.length === EVERYTHING.values.length;
}

export function isSubset(a: Domain, b: Domain): boolean {
  if (a === b) return true;
  for (const kind of a.kinds) if (!b.kinds.includes(kind)) return false;
  for (const value of a.values) if (!contains(b, value)) return false;
  for (const value of b.excluded) if (contains(a, value)) return false;
  return true;
}

export function isDisjoint(a: Domain, b: Domain): boolean {
  return isEmpty(intersect(a, b));
}

export function isScalar({ kinds, values }: Domain): boolean {
  if (kinds.includes('object') || kinds.includes('array')) return false;
  return values.every((value) => typeof value !== 'object' || value === null);
}

/** TypeScript cannot say "any string but this one". */
export function withoutExclusions(domain: Domain): Domain {
  return domain.excluded.length > 0 ? { ...domain, excluded: [] } : domain;
}

const typeDomains = new Map<string, Domain>();

function ownDomain(node: SchemaNode): Domain {
  let domain = EVERYTHING;
  if (node.types) {
    const key = node.types.join();
    domain = typeDomains.get(key) ?? domainOfTypes(node.types);
    typeDomains.set(key, domain);
  }
  for (const values of [node.enum, node.const && [node.const.value]]) {
    if (values) domain = intersect({ ...EMPTY, values: [...new Set(values)] }, domain);
  }
  return domain;
}

function domainOfTypes(types: JsonType[]): Domain {
  const has = (type: JsonType) => hasType(declaredTypes({ types }), type);
  return {
    kinds: KINDS.filter(has),
    excluded: [],
    values: [...(has('boolean') ? [true, false] : []), ...(has('null') ? [null] : [])],
  };
}

/** The values that fail the node's own `type`, `const` or `enum`. */
export function rejectedBy(node: SchemaNode): Domain {
  const accepted = ownDomain(node);
  const isWhole = node.types?.includes('integer') && !node.types.includes('number');
  const certain = isWhole ? subtract(accepted, domainOfTypes(['number'])) : accepted;
  return subtract(EVERYTHING, certain);
}

function leafDomain(leaf: Leaf): Domain {
  if (leaf.kind === 'keys') return EVERYTHING;
  const { node } = leaf;
  if (leaf.kind === 'holds') return ownDomain(node);
  const canFailAsObject = node.required ?? node.properties;
  return unite([rejectedBy(node), canFailAsObject ? domainOfTypes(['object']) : EMPTY]);
}

/** A schema with no `type` is taken to mean the kinds that it describes. */
function intendedLeafDomain(leaf: Leaf): Domain {
  if (leaf.kind !== 'holds' || leaf.role !== 'define') return EVERYTHING;
  const { node } = leaf;
  if (ownDomain(node) !== EVERYTHING) return ownDomain(node);
  const kinds: JsonType[] = [];
  if (node.properties?.size || (node.patternProperties ?? node.required)) kinds.push('object');
  if (node.items ?? node.prefixItems) kinds.push('array');
  return kinds.length > 0 ? domainOfTypes(kinds) : EVERYTHING;
}

const sets = { all: (domains: Domain[]) => domains.reduce(intersect, EVERYTHING), any: unite };

export const domainOf = evaluator<Domain>({ ...sets, leaf: leafDomain });
const intendedOf = evaluator<Domain>({ ...sets, leaf: intendedLeafDomain });

/** The domain for a position's type. */
export function intendedDomainOf(term: Term): Domain {
  const domain = domainOf(term);
  return isEverything(domain) && !isEmpty(intendedOf(term)) ? intendedOf(term) : domain;
}

/** Equal for domains that have the same type. */
export const domainKey = memoize(({ kinds, values }: Domain) => {
  return `${kinds.join()}:${values
    .map((value) => JSON.stringify(value))
    .sort()
    .join()}`;
});
