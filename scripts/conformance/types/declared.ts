import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { isAnything } from '../../../generator/model/graph.js';
import type { SchemaNode } from '../../../generator/model/types.js';
import { isRecord, pointerSegment } from '../../../runtime/json.js';

/**
 * What the schemas say of a valid value's fields, by pointer. It follows the value through the
 * validator, so it shares no logic with the types and the guard that it is to judge.
 */
export function surveyFields(root: SchemaNode, whole: unknown) {
  const declared = new Set<string>();
  const unmatched: string[] = [];
  const visit = (node: SchemaNode, value: unknown, at: string): void => {
    for (const next of applied(node, value)) visit(next, value, at);
    for (const [index, item] of Array.isArray(value) ? value.entries() : []) {
      const schema = node.prefixItems?.[index] ?? node.items;
      if (schema) visit(schema, item, `${at}/${index}`);
    }
    for (const [key, field] of isRecord(value) ? Object.entries(value) : []) {
      const pointer = `${at}/${pointerSegment(key)}`;
      const schemas = schemasOfKey(node, key);
      if (schemas.length > 0 || node.required?.includes(key)) declared.add(pointer);
      else if (node.patternProperties) unmatched.push(pointer);
      for (const schema of schemas) visit(schema, field, pointer);
    }
  };
  visit(root, whole, '');
  /** Keys in a map that match none of its patterns: undeclared, though the guard lets them by. */
  const strays = unmatched.filter((pointer) => !declared.has(pointer));
  return { declared, strays };
}

function applied(node: SchemaNode, value: unknown): SchemaNode[] {
  const fits = (schema: SchemaNode) => compileValidator(schema).is(value);
  const { ref, allOf = [], anyOf = [], oneOf = [], conditional, dependentSchemas = [] } = node;
  const branch =
    conditional && (fits(conditional.condition) ? conditional.whenTrue : conditional.whenFalse);
  const dependent = [...dependentSchemas]
    .filter(([key]) => isRecord(value) && Object.hasOwn(value, key))
    .map(([, schema]) => schema);
  const arms = [...anyOf, ...oneOf].filter(fits);
  return [ref ?? [], allOf, arms, branch ?? [], dependent].flat();
}

function schemasOfKey(node: SchemaNode, key: string): SchemaNode[] {
  const matching = (node.patternProperties ?? [])
    .filter(({ pattern }) => new RegExp(pattern.source, pattern.flags).test(key))
    .map(({ schema }) => schema);
  const listed = [node.properties?.get(key) ?? [], matching].flat();
  const extra = node.additionalProperties;
  return listed.length === 0 && extra && !isAnything(extra) ? [extra] : listed;
}
