import type { Json, JsonObject } from '../../../runtime/json.js';
import { isAlways } from '../../model/analysis/guarantees.js';
import { keywordsOf, memberKeywords, numericKeywords } from '../../model/node-keys.js';
import { withoutNeedlessEscapes } from '../../model/patterns.js';
import type { Pattern, SchemaNode } from '../../model/types.js';

/** Gives the `$ref` for a shared node. */
export type Refer = (target: SchemaNode) => string;

const plainKeywords = [
  'title',
  'description',
  'deprecated',
  'enum',
  ...numericKeywords,
  'minContains',
  'maxContains',
  'uniqueItems',
  'required',
] as const;

const schemaKeywords = [...memberKeywords, 'not'] as const;

/** A node as JSON Schema 2020-12. It is always an object, since MCP clients expect that. */
export function toJsonSchema(node: SchemaNode, refer: Refer): JsonObject {
  if (node.never) return { not: {} };
  const convert = (child: SchemaNode): JsonObject =>
    child.name === undefined ? toJsonSchema(child, refer) : { $ref: refer(child) };
  const convertMap = (entries: Iterable<[string, SchemaNode]>) =>
    Object.fromEntries(Array.from(entries, ([key, child]) => [key, convert(child)]));

  const schema: JsonObject = {};
  const set = (keyword: string, value: Json | undefined) => {
    if (value !== undefined) schema[keyword] = value;
  };
  set('$ref', node.ref && refer(node.ref));
  set('type', node.types?.length === 1 ? node.types[0] : node.types);
  set('const', node.const?.value);
  set('default', node.default?.value);
  set('pattern', node.pattern && unicodePattern(node.pattern));
  for (const keyword of keywordsOf(node, plainKeywords)) set(keyword, node[keyword]);
  if (node.assertsFormat) set('format', node.format);
  else if (node.format) {
    // A client that checked a format which the server ignores would refuse valid values.
    set('description', `${node.description ?? ''} Format: ${node.format}.`.trimStart());
  }
  if (node.enum?.length === 0) return { not: {} };

  set('properties', node.properties && convertMap(node.properties));
  const patterned = node.patternProperties?.map(({ pattern, schema }): [string, SchemaNode] => {
    return [unicodePattern(pattern), schema];
  });
  set('patternProperties', patterned && convertMap(patterned));
  set('dependentRequired', node.dependentRequired && Object.fromEntries(node.dependentRequired));
  set('dependentSchemas', node.dependentSchemas && convertMap(node.dependentSchemas));
  for (const keyword of keywordsOf(node, schemaKeywords)) {
    const child = node[keyword];
    if (child) set(keyword, child.never ? false : convert(child));
  }
  for (const keyword of ['prefixItems', 'allOf', 'anyOf', 'oneOf'] as const) {
    set(keyword, node[keyword]?.map(convert));
  }
  const { condition, whenTrue, whenFalse } = node.conditional ?? {};
  set('if', condition && convert(condition));
  set('then', whenTrue && convert(whenTrue));
  set('else', whenFalse && convert(whenFalse));
  return schema;
}

/** A tool's input or output, without the title and description that the tool itself has. */
export function toRootSchema(root: SchemaNode, refer: Refer): JsonObject {
  const { title: _title, description: _description, ...schema } = toJsonSchema(root, refer);
  // Older MCP clients treat a root without `type` as a value that has to be wrapped.
  return isAlways(root, 'object') ? { ...schema, type: 'object' } : schema;
}

/** Clients compile patterns in Unicode mode, which refuses needless escapes such as `\-`. */
function unicodePattern({ source, flags }: Pattern): string {
  return flags === 'u' ? source : withoutNeedlessEscapes(source);
}
