import { fieldName, listed, shorten } from '../../../runtime/validation/messages.js';
import { hasOnly } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { resolve } from './inspect.js';
import { typeName } from './scalars.js';

function describeValues(node: SchemaNode): string | undefined {
  const values = node.const ? [node.const.value] : node.enum;
  if (!values || !hasOnly(node, 'const', 'enum', 'types')) return undefined;
  return listed(
    values.map((value) => shorten(JSON.stringify(value))),
    'or',
  );
}

function describeFields(node: SchemaNode): string | undefined {
  if (!hasOnly(node, 'properties', 'required', 'types')) return undefined;
  const fields: string[] = [];
  for (const key of new Set([...(node.properties?.keys() ?? []), ...(node.required ?? [])])) {
    const field = node.properties?.get(key);
    const values = field ? describeValues(resolve(field)) : 'present';
    if (values === undefined) return undefined;
    fields.push(`${fieldName(key)} is ${values}`);
  }
  return fields.length > 0 ? listed(fields, 'and') : undefined;
}

/** Words for the values that match a schema, as they read after "a value" or "an item". */
export function describe(schema: SchemaNode): string {
  const node = resolve(schema);
  const values = describeValues(node);
  if (values) return `equal to ${values}`;
  const fields = describeFields(node);
  if (fields) return `where ${fields}`;
  if (node.types && hasOnly(node, 'types')) {
    return `that is ${listed(node.types.map(typeName), 'or')}`;
  }
  if (node.pattern && hasOnly(node, 'pattern', 'types')) {
    return `that matches /${node.pattern.source}/`;
  }
  return `that matches ${node.file}#${node.pointer}`;
}
