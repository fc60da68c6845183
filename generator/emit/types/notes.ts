import { numericKeywords } from '../../model/node-keys.js';
import type { SchemaNode } from '../../model/types.js';
import { commentText } from '../source.js';

/** The JSDoc for what a type cannot say of these schemas, which all apply to one value. */
export function notesOf(nodes: readonly SchemaNode[]): string | undefined {
  const description = nodes.findLast((node) => node.description)?.description;
  const lines = new Set(description ? [description] : []);
  for (const node of nodes) {
    if (node.types?.includes('integer') && !node.types.includes('number')) lines.add('@integer');
    for (const bound of numericKeywords) {
      if (node[bound] !== undefined) lines.add(`@${bound} ${node[bound]}`);
    }
    if (node.uniqueItems) lines.add('@uniqueItems');
    if (node.format) lines.add(`@format ${node.format}`);
    if (node.pattern) lines.add(`@pattern ${node.pattern.source}`);
  }
  const fallback = nodes.findLast((node) => node.default)?.default;
  if (fallback) lines.add(`@default ${JSON.stringify(fallback.value)}`);
  if (nodes.some((node) => node.deprecated)) lines.add('@deprecated');
  return lines.size > 0 ? commentText([...lines].join('\n')) : undefined;
}
