import type { SchemaNode } from './types.js';

type Keys = readonly (keyof SchemaNode)[];

/** These have the same name in a schema and in a node. */
export { numericKeywords } from '../../runtime/advertise/keywords.js';

/** The keywords that hold one schema for the items, values or keys of a value. */
export const memberKeywords = [
  'items',
  'contains',
  'unevaluatedItems',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
] as const satisfies Keys;

/** Where a node is, and what it is called. */
export const descriptiveKeys = [
  'document',
  'file',
  'pointer',
  'name',
  'title',
  'description',
] as const satisfies Keys;

/** These say nothing of which values are valid. */
export const annotationKeys: Keys = [
  ...descriptiveKeys,
  'default',
  'deprecated',
  'readOnly',
  'writeOnly',
];

/** Those of the keywords that the node has. Reading each absent one by its name is much slower. */
export function keywordsOf<Keyword extends keyof SchemaNode>(
  node: SchemaNode,
  keywords: readonly Keyword[],
): Keyword[] {
  const found: Keyword[] = [];
  for (const key in node) {
    if (keywords.includes(key as Keyword) && node[key as Keyword] !== undefined)
      found.push(key as Keyword);
  }
  return found.length > 1 ? keywords.filter((keyword) => found.includes(keyword)) : found;
}
