import type { JSONSchema } from 'json-schema-to-typescript';
import { digest } from '../../digest.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { termOf } from '../../model/shape/terms.js';
import type { NamedNode, SchemaDocument } from '../../model/types.js';
import { fitted, literal } from '../source.js';
import { outlineOf } from './outline.js';
import { printTypes } from './printer.js';

/** A document's types before they are printed, which is the slow part. Equal `inputs` print alike. */
export function draftTypes(document: SchemaDocument) {
  const { scope, definitions } = outlineOf(document);
  const { imports, renamedExports } = scope;
  const values = document.named.map(enumValues);
  const json = JSON.stringify([definitions, document.path, imports, renamedExports, values]);
  return {
    inputs: digest(json),
    /** The text of the types file. */
    print: async () => {
      const declarations = await print(definitions, json.length);
      return [imports, declarations, renamedExports, ...values].filter(Boolean).join('\n');
    },
  };
}

/** A longer file is printed in parts, so that two threads can share the work. */
const maxBatch = 200;

/** The printer puts aliases before interfaces, so a root that is an interface goes by itself. */
async function print(definitions: [string, JSONSchema][], size: number): Promise<string> {
  const isInterface = (entry?: [string, JSONSchema]) => entry?.[1].type === 'object';
  const batches = isInterface(definitions[0]) ? [definitions.slice(0, 1)] : [];
  const rest = definitions.slice(batches.length);
  if (rest.length > maxBatch) rest.sort((a, b) => Number(isInterface(a)) - Number(isInterface(b)));
  while (rest.length > 0) batches.push(rest.splice(0, maxBatch));
  const texts = batches.flatMap(([first, ...others]) => {
    if (!first) return [];
    const [name, schema] = first;
    const more = others.length > 0 && { definitions: Object.fromEntries(others) };
    return printTypes({ ...schema, ...more }, name, size / batches.length);
  });
  const [first = '', ...others] = await Promise.all(texts);
  const gap = isInterface(definitions[0]) && others.length > 0 ? '\n' : '';
  return (first + gap + others.join('')).replaceAll(shortNote, (whole, margin: string, text) => {
    const oneLine = `${margin}/** ${text} */`;
    return oneLine.length <= 100 ? oneLine : whole;
  });
}

/** The printer gives a note three lines, however short it is. */
const shortNote = /^( *)\/\*\*\n *\* (.{1,93})\n *\*\/$/gm;

function enumValues(node: NamedNode): string {
  const domain = domainOf(termOf(node));
  const isEnum = node.enum ?? domain.values.some((value) => typeof value === 'string');
  if (!isEnum || domain.kinds.length > 0 || !isScalar(domain)) return '';
  const [start, end] = [`export const ${node.name}Values = `, ' as const;'];
  return `${start}${fitted('[]', domain.values.map(literal), 100 - start.length - end.length)}${end}\n`;
}
