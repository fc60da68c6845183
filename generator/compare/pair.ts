import type { SchemaNode } from '../model/types.js';
import type { Atoms } from '../sample/atoms.js';
import type { Constraints } from '../sample/constraints.js';
import type { Search } from '../sample/search.js';
import type { Fingerprints } from './fingerprint.js';
import type { Sides } from './sides.js';

export type SchemaKind =
  | 'field-added'
  | 'required-field-added'
  | 'field-removed'
  | 'field-renamed'
  | 'made-required'
  | 'made-optional'
  | 'deprecated'
  | 'default-changed'
  | 'type-changed'
  | 'enum-values-added'
  | 'enum-values-removed'
  | 'bound-changed'
  | 'pattern-changed'
  | 'format-changed'
  | 'other-fields-changed'
  | 'union-arm-added'
  | 'union-arm-removed'
  | 'union-changed'
  | 'rule-changed';

/** What the two versions say about one value, or about one case of it. */
export interface Pair {
  /** Every schema that applies to the value. */
  whole: Sides<SchemaNode[]>;
  /** What is compared: the whole, or the whole with one arm or branch taken. */
  atoms: Sides<Atoms>;
  part?: Part;
}

export interface Part {
  of: Pair;
  /** A clause that names the case. */
  label: string;
  /** The arms that were taken, for a case of a union. */
  arms?: Sides<SchemaNode>;
  /** The condition that leads to a branch. */
  given?: SchemaNode;
  /** Into how many cases the value was split. */
  siblings: number;
}

/** How to get from a value to one inside it. */
export type Step =
  | { to: 'field'; key: string }
  | { to: 'item'; index: number; isRest: boolean }
  /** A map's value, under a key that the wishes accept. */
  | { to: 'entry'; wishes: SchemaNode[] }
  | { to: 'key' }
  | { to: 'part' };

/**
 * One difference in a pair. Whatever one side asks of a value and the other does not is among the
 * `demands` of its findings, or is left to an inner pair. Every verdict rests on this.
 */
export interface Finding {
  kind: SchemaKind;
  message: string;
  /** The field that it is about, if not the value itself. */
  key?: string;
  renamedTo?: string;
  /** Where it is written, the newer first. Findings alike in this and in message are one change. */
  origins: SchemaNode[];
  demands: Partial<Sides<SchemaNode>>;
  /** Limits the values that are considered. */
  given?: SchemaNode;
}

/** What the functions that compare a pair read, and where they put what they find. */
export interface Comparing {
  pair: Pair;
  constraints: Sides<Constraints>;
  prints: Fingerprints;
  search: Search;
  report: (finding: Finding) => void;
  descend: (step: Step, schemas: Sides<SchemaNode[]>) => void;
  split: (atoms: Sides<Atoms>, part: Omit<Part, 'of'>) => void;
}

export function placeOf({ file, pointer }: SchemaNode): string {
  return `${file}#${pointer}`;
}

const identities = new WeakMap<Finding, string>();

export function identityOf(finding: Finding): string {
  const { kind, key, message, origins } = finding;
  const identity =
    identities.get(finding) ?? JSON.stringify([kind, key, message, origins.map(placeOf)]);
  identities.set(finding, identity);
  return identity;
}

/** For each side, the atom that has the keyword, or else the one that gives the type. */
export function originsOf(
  constraints: Sides<Constraints>,
  has: (atom: SchemaNode) => unknown,
): SchemaNode[] {
  return [constraints.new, constraints.old].flatMap(
    ({ plain }) => plain.find(has) ?? plain.find((atom) => atom.types) ?? plain[0] ?? [],
  );
}
