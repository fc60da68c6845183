import { digest } from '../../digest.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { termOf } from '../../model/shape/terms.js';
import type { NamedNode, SchemaDocument } from '../../model/types.js';
import type { EmitOptions } from '../index.js';
import { literal } from '../source.js';
import { Outline } from './outline.js';
import { printTypes } from './printer.js';
import { Scope } from './scope.js';

/** The text of a document's types file. */
export async function emitTypes(
  document: SchemaDocument,
  reuse: EmitOptions['reuse'] = (_name, _inputs, make) => make(),
): Promise<string> {
  const scope = new Scope(document);
  const [[name, root] = ['', {}], ...others] = new Outline(document, scope).definitions();
  const schema = others.length > 0 ? { ...root, definitions: Object.fromEntries(others) } : root;
  // A change to one schema seldom changes the outlines of those that refer to it.
  const inputs = digest(JSON.stringify([name, schema]));
  const declarations = await reuse(`types:${document.path}`, inputs, () =>
    printTypes(schema, name),
  );
  const parts = [scope.imports, declarations, scope.renamedExports];
  return [...parts, ...document.named.map(enumValues)].filter(Boolean).join('\n');
}

function enumValues(node: NamedNode): string {
  const domain = domainOf(termOf(node));
  const isEnum = node.enum ?? domain.values.some((value) => typeof value === 'string');
  if (!isEnum || domain.kinds.length > 0 || !isScalar(domain)) return '';
  const values = domain.values.map(literal);
  const statement = (list: string) => `export const ${node.name}Values = [${list}] as const;\n`;
  const oneLine = statement(values.join(', '));
  if (oneLine.length <= 101) return oneLine;
  return statement(`\n${values.map((value) => `  ${value},\n`).join('')}`);
}
