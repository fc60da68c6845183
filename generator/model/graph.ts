import { reachable } from './collections.js';
import { annotationKeys, keywordsOf, memberKeywords } from './node-keys.js';
import type { SchemaDocument, SchemaNode } from './types.js';

/** The subschemas that apply to the same value as `node`, conditions and negations included. */
export function inPlace(node: SchemaNode): SchemaNode[] {
  const { ref, allOf, anyOf, oneOf, not, conditional, dependentSchemas } = node;
  const found = ref ? [ref] : [];
  if (allOf) found.push(...allOf);
  if (anyOf) found.push(...anyOf);
  if (oneOf) found.push(...oneOf);
  if (not) found.push(not);
  if (conditional) found.push(...Object.values(conditional).filter(Boolean));
  if (dependentSchemas) found.push(...dependentSchemas.values());
  return found;
}

/** Every subschema of `node`, and the target of its reference. */
export function children(node: SchemaNode): SchemaNode[] {
  const found = inPlace(node);
  node.properties?.forEach((child) => found.push(child));
  node.patternProperties?.forEach(({ schema }) => found.push(schema));
  if (node.prefixItems) found.push(...node.prefixItems);
  for (const keyword of keywordsOf(node, memberKeywords)) found.push(node[keyword] as SchemaNode);
  return found;
}

/** The keywords of `node` that hold subschemas, with each subschema replaced. */
export function mapChildren(
  node: SchemaNode,
  replace: (child: SchemaNode) => SchemaNode,
): Partial<SchemaNode> {
  const mapped: Partial<SchemaNode> = {};
  for (const keyword of ['ref', 'not', ...memberKeywords] as const) {
    if (node[keyword]) mapped[keyword] = replace(node[keyword]);
  }
  for (const keyword of ['allOf', 'anyOf', 'oneOf', 'prefixItems'] as const) {
    if (node[keyword]) mapped[keyword] = node[keyword].map((child) => replace(child));
  }
  for (const keyword of ['properties', 'dependentSchemas'] as const) {
    if (!node[keyword]) continue;
    mapped[keyword] = new Map([...node[keyword]].map(([key, child]) => [key, replace(child)]));
  }
  if (node.patternProperties) {
    mapped.patternProperties = node.patternProperties.map(({ pattern, schema }) => {
      return { pattern, schema: replace(schema) };
    });
  }
  if (node.conditional) {
    const { condition, whenTrue, whenFalse } = node.conditional;
    mapped.conditional = {
      condition: replace(condition),
      whenTrue: whenTrue && replace(whenTrue),
      whenFalse: whenFalse && replace(whenFalse),
    };
  }
  return mapped;
}

const inert = new Set<string>([...annotationKeys, 'format', 'staysOpen', 'isOpen']);

function assertsOnly(node: SchemaNode, allowed: readonly string[]): boolean {
  for (const key in node) {
    if (!inert.has(key) && !allowed.includes(key) && node[key as keyof SchemaNode] !== undefined) {
      return false;
    }
  }
  return true;
}

/** Whether the schema has no keyword that could reject a value. */
export function isAnything(node: SchemaNode): boolean {
  return assertsOnly(dereference(node), []);
}

/** Whether the schema asserts nothing but these keywords. */
export function hasOnly(node: SchemaNode, ...keywords: (keyof SchemaNode)[]): boolean {
  return assertsOnly(node, keywords);
}

/** Follows references that have nothing but annotations beside them. */
export function dereference(node: SchemaNode): SchemaNode {
  let target = node;
  while (target.ref && assertsOnly(target, ['ref'])) target = target.ref;
  return target;
}

/** The target of the reference, and the members of `allOf`. */
export function alwaysApplied({ ref, allOf = [] }: SchemaNode): SchemaNode[] {
  return ref ? [ref, ...allOf] : allOf;
}

/** `node` and the schemas that always apply with it, through `$ref` and `allOf`. */
export function conjuncts(node: SchemaNode): SchemaNode[] {
  return [...reachable([node], alwaysApplied)];
}

/** These documents and all that they refer to, directly or not. */
export function reachableDocuments(documents: Iterable<SchemaDocument>): Set<SchemaDocument> {
  return reachable(documents, ({ dependencies }) => dependencies);
}
