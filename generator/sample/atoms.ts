import { memoize, reachable } from '../model/collections.js';
import { alwaysApplied, inPlace, isAnything } from '../model/graph.js';
import { descriptiveKeys } from '../model/node-keys.js';
import type { SchemaNode } from '../model/types.js';

export type Keywords = Omit<SchemaNode, 'document' | 'file' | 'pointer'>;

/**
 * A conjunction of schemas with every `$ref` and `allOf` unfolded. Each atom is itself a schema,
 * and a value must satisfy them all.
 */
export interface Atoms {
  /** Keywords that can be merged: types, bounds, properties and so on. */
  plain: SchemaNode[];
  /** One keyword each, of those that cannot: unions, `not`, conditions, `contains`. */
  rules: SchemaNode[];
}

/** A schema that no file holds, placed where the one that it was made from is written. */
export function derive({ document, file, pointer }: SchemaNode, keywords: Keywords): SchemaNode {
  return { document, file, pointer, ...keywords };
}

let lastSerial = 0;

/** A number that stands for this very node in keys. */
export const serialOf = memoize((_node: SchemaNode) => ++lastSerial);

export const negate = memoize((node: SchemaNode) => derive(node, { not: node }));

const unfolded = new WeakMap<SchemaNode, Atoms>();

/** The negation of one scalar keyword, as a plain atom: it cannot be split any further. */
export function exclusion(origin: SchemaNode, keywords: Keywords): SchemaNode {
  const atom = derive(origin, { not: derive(origin, keywords) });
  unfolded.set(atom, { plain: [atom], rules: [] });
  return atom;
}

export function atomsOf(nodes: readonly SchemaNode[]): Atoms {
  if (nodes.length === 1 && nodes[0]) return unfold(nodes[0]);
  return join(nodes.map(unfold));
}

export function join(parts: readonly Atoms[]): Atoms {
  const plain = new Set<SchemaNode>();
  const rules = new Set<SchemaNode>();
  for (const part of parts) {
    for (const atom of part.plain) plain.add(atom);
    for (const rule of part.rules) rules.add(rule);
  }
  return { plain: [...plain], rules: [...rules] };
}

function unfold(node: SchemaNode): Atoms {
  let atoms = unfolded.get(node);
  if (!atoms) {
    const members = alwaysApplied(node);
    const rules = rulesOf(node);
    atoms =
      members.length + rules.length === 0
        ? { plain: [node], rules }
        : join([{ plain: plainOf(node), rules }, ...members.map(unfold)]);
    unfolded.set(node, atoms);
  }
  return atoms;
}

const notPlain = new Set<string>([
  ...descriptiveKeys,
  'ref',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'conditional',
  'dependentRequired',
  'dependentSchemas',
  'contains',
  'containsEvaluates',
  'minContains',
  'maxContains',
  'unevaluatedItems',
  'unevaluatedProperties',
] satisfies (keyof SchemaNode)[]);

/** Most references have only prose beside them. With no atom of their own, they share their target's. */
function plainOf(node: SchemaNode): SchemaNode[] {
  const own: Record<string, unknown> = {};
  for (const key in node) {
    const value = node[key as keyof SchemaNode];
    if (value !== undefined && !notPlain.has(key)) own[key] = value;
  }
  const rest = node.unevaluatedProperties && neverEvaluated(node, node.unevaluatedProperties);
  const atoms = Object.keys(own).length > 0 ? [derive(node, own)] : [];
  return rest ? [...atoms, rest] : atoms;
}

/** What `unevaluatedProperties` says about the keys that no branch could ever evaluate. */
function neverEvaluated(node: SchemaNode, schema: SchemaNode): SchemaNode | undefined {
  const branches = [...reachable([node], inPlace)];
  const takesAll = (branch: SchemaNode) =>
    branch.additionalProperties ?? (branch !== node && branch.unevaluatedProperties);
  if (branches.some(takesAll)) return undefined;
  const anything = derive(node, {});
  const keys = branches.flatMap((branch) => [...(branch.properties?.keys() ?? [])]);
  const patterns = branches.flatMap((branch) => branch.patternProperties ?? []);
  return derive(node, {
    properties: new Map(keys.map((key) => [key, anything])),
    patternProperties: patterns.map(({ pattern }) => ({ pattern, schema: anything })),
    additionalProperties: schema,
  });
}

function rulesOf(node: SchemaNode): SchemaNode[] {
  const { anyOf, oneOf, not, conditional, contains, minContains, maxContains } = node;
  const rules: Keywords[] = [];
  if (oneOf) rules.push({ oneOf });
  if (anyOf) rules.push({ anyOf });
  if (not) rules.push(...alternativesOf(not).map((banned) => ({ not: banned })));
  if (conditional) rules.push({ conditional });
  if (contains) rules.push({ contains, minContains, maxContains });
  for (const entry of node.dependentRequired ?? []) {
    rules.push({ dependentRequired: new Map([entry]) });
  }
  for (const entry of node.dependentSchemas ?? []) {
    rules.push({ dependentSchemas: new Map([entry]) });
  }
  // These two depend on every keyword around them, so their rule is the whole schema.
  if (node.unevaluatedItems ?? node.unevaluatedProperties) rules.push({ allOf: [node] });
  return rules.map((keywords) => {
    const rule = derive(node, keywords);
    unfolded.set(rule, { plain: [], rules: [rule] });
    return rule;
  });
}

/** To fit no arm of an `anyOf` is one rule for each arm, and they can change one by one. */
function alternativesOf(node: SchemaNode): SchemaNode[] {
  const isBareUnion = node.anyOf && isAnything({ ...node, anyOf: undefined });
  return isBareUnion ? (node.anyOf?.flatMap(alternativesOf) ?? []) : [node];
}
