import type { JSONSchema } from 'json-schema-to-typescript';
import { keywordsOf, numericKeywords } from '../../model/node-keys.js';
import type { ObjectShape } from '../../model/shape/index.js';
import type { SchemaNode } from '../../model/types.js';
import { commentText } from '../source.js';
import { innerSchemas } from './forms.js';

/** The JSDoc for what a type cannot say of these schemas, which all apply to one value. */
export function notesOf(nodes: readonly SchemaNode[]): string | undefined {
  const description = nodes.findLast((node) => node.description)?.description;
  const lines = new Set(description ? [description] : []);
  for (const node of nodes) {
    if (node.types?.includes('integer') && !node.types.includes('number')) lines.add('@integer');
    for (const bound of keywordsOf(node, numericKeywords)) lines.add(`@${bound} ${node[bound]}`);
    if (node.readOnly) lines.add('@readOnly');
    if (node.writeOnly) lines.add('@writeOnly');
    if (node.uniqueItems) lines.add('@uniqueItems');
    if (node.format) lines.add(`@format ${node.format}`);
    if (node.pattern) lines.add(`@pattern ${node.pattern.source}`);
  }
  const fallback = nodes.findLast((node) => node.default)?.default;
  if (fallback) lines.add(`@default ${JSON.stringify(fallback.value)}`);
  if (nodes.some((node) => node.deprecated)) lines.add('@deprecated');
  return lines.size > 0 ? commentText([...lines].join('\n')) : undefined;
}

/** The description of the arm that an object comes from, as opposed to that of its whole union. */
export function armNotes(
  { origins = [] }: ObjectShape,
  siblings: ObjectShape[],
  described?: Set<SchemaNode>,
): string | undefined {
  const arm = origins.findLast((node) => {
    const isOwn = siblings.some((sibling) => !sibling.origins?.includes(node));
    return isOwn && node.description && !described?.has(node);
  });
  return arm?.description && commentText(arm.description);
}

/** Characters of repeated notes that any file may have. */
const freeRepetition = 2000;

/**
 * Each arm of a union repeats the notes of its fields. Once the copies outweigh the originals,
 * further fields go without, so that a file grows with its schema and not with its arms.
 */
export function trimRepeatedNotes(schemas: JSONSchema[]): void {
  const all = [...schemas];
  for (const schema of all) for (const inner of innerSchemas(schema)) all.push(inner);
  const distinct = new Set(all.flatMap(({ description }) => description ?? []));
  let room = [...distinct].reduce((sum, { length }) => sum + length, freeRepetition);
  const isKept = (note: string) => distinct.delete(note) || (room -= note.length) >= 0;
  for (const { properties } of all) {
    for (const key in properties) {
      const field = properties[key];
      if (field?.description === undefined || isKept(field.description)) continue;
      const { description: _, ...bare } = field;
      properties[key] = bare;
    }
  }
}
