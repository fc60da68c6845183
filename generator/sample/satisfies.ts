import type { Json, JsonObject } from '../../runtime/json.js';
import * as formats from '../../runtime/validation/formats/index.js';
import { equal } from '../../runtime/validation/index.js';
import { isMultipleOf } from '../../runtime/validation/numbers.js';
import { declaredTypes, hasType, isAmong, kindOf } from '../model/analysis/json-types.js';
import { reachable } from '../model/collections.js';
import { alwaysApplied } from '../model/graph.js';
import { camelCase } from '../model/names.js';
import type { SchemaNode } from '../model/types.js';
import { fieldSchemas } from './constraints.js';
import { matches } from './pattern.js';

/**
 * The validators' verdict, read straight from the schema. The search asks thousands of schemas
 * about a value or two each, and compiling them would take most of its time.
 */
export function satisfies(node: SchemaNode, value: Json): boolean {
  if (!hasType(declaredTypes(node), kindOf(value))) return false;
  if (node.const && !equal(node.const.value, value)) return false;
  if (node.enum && !isAmong(node.enum, value)) return false;
  return fitsOwnKind(node, value) && fitsInPlace(node, value) && fitsUnevaluated(node, value);
}

function fitsOwnKind(node: SchemaNode, value: Json): boolean {
  if (typeof value === 'string') return fitsString(node, value);
  if (typeof value === 'number') return fitsNumber(node, value);
  if (typeof value !== 'object' || value === null) return true;
  return Array.isArray(value) ? fitsArray(node, value) : fitsObject(node, value);
}

function fitsInPlace(node: SchemaNode, value: Json): boolean {
  const { ref, allOf, anyOf, oneOf, not, conditional } = node;
  const fits = (schema: SchemaNode | undefined) => !schema || satisfies(schema, value);
  return (
    fits(ref) &&
    (!allOf || allOf.every(fits)) &&
    (!anyOf || anyOf.some(fits)) &&
    (!oneOf || oneOf.filter(fits).length === 1) &&
    (!not || !fits(not)) &&
    (!conditional ||
      fits(fits(conditional.condition) ? conditional.whenTrue : conditional.whenFalse))
  );
}

function isBetween(size: number, min = -Infinity, max = Infinity): boolean {
  return size >= min && size <= max;
}

const formatChecks = new Map(Object.entries(formats));

function fitsString(node: SchemaNode, text: string): boolean {
  const { minLength, maxLength, pattern, format, assertsFormat } = node;
  const isMeasured = minLength !== undefined || maxLength !== undefined;
  if (isMeasured && !isBetween(Array.from(text).length, minLength, maxLength)) return false;
  if (pattern && !matches(pattern, text)) return false;
  return !assertsFormat || (formatChecks.get(camelCase(format ?? ''))?.(text) ?? true);
}

function fitsNumber(node: SchemaNode, number: number): boolean {
  const { exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity, multipleOf } = node;
  return (
    isBetween(number, node.minimum, node.maximum) &&
    number > exclusiveMinimum &&
    number < exclusiveMaximum &&
    (multipleOf === undefined || isMultipleOf(number, multipleOf))
  );
}

function fitsArray(node: SchemaNode, items: Json[]): boolean {
  const { contains, minContains = 1, maxContains } = node;
  const fitsAt = (item: Json, index: number) => {
    const schema = node.prefixItems?.[index] ?? node.items;
    return !schema || satisfies(schema, item);
  };
  const isFirst = (item: Json, index: number) => items.findIndex((it) => equal(it, item)) === index;
  const matching = contains && items.filter((item) => satisfies(contains, item));
  return (
    isBetween(items.length, node.minItems, node.maxItems) &&
    items.every(fitsAt) &&
    (!node.uniqueItems || items.every(isFirst)) &&
    (!matching || isBetween(matching.length, minContains, maxContains))
  );
}

function fitsObject(node: SchemaNode, object: JsonObject): boolean {
  const has = (key: string) => Object.hasOwn(object, key);
  if (node.required && !node.required.every(has)) return false;
  const fields = Object.entries(object);
  const atoms = { plain: [node], rules: [] };
  const fitsField = ([key, value]: [string, Json]) => {
    const dependent = node.dependentSchemas?.get(key);
    return (
      fieldSchemas(atoms, key).every((schema) => satisfies(schema, value)) &&
      (!node.propertyNames || satisfies(node.propertyNames, key)) &&
      (node.dependentRequired?.get(key)?.every(has) ?? true) &&
      (!dependent || satisfies(dependent, object))
    );
  };
  return (
    isBetween(fields.length, node.minProperties, node.maxProperties) && fields.every(fitsField)
  );
}

function fitsUnevaluated(node: SchemaNode, value: Json): boolean {
  if (typeof value !== 'object' || value === null) return true;
  const keyword = Array.isArray(value) ? 'unevaluatedItems' : 'unevaluatedProperties';
  const rest = node[keyword];
  if (!rest) return true;
  const applied = appliedSchemas({ ...node, [keyword]: undefined }, value);
  return Object.entries(value).every(([key, member]) => {
    const evaluates = (schema: SchemaNode) =>
      schema[keyword] !== undefined ||
      (Array.isArray(value)
        ? evaluatesItem(schema, Number(key), member)
        : fieldSchemas({ plain: [schema], rules: [] }, key).length > 0);
    return applied.some(evaluates) || satisfies(rest, member);
  });
}

function evaluatesItem(node: SchemaNode, index: number, item: Json): boolean {
  if (node.prefixItems?.[index] ?? node.items) return true;
  return node.contains !== undefined && !!node.containsEvaluates && satisfies(node.contains, item);
}

/** The schema, which the value is known to fit, and those inside it that apply and fit too. */
function appliedSchemas(root: SchemaNode, value: JsonObject | Json[]): SchemaNode[] {
  const next = (node: SchemaNode) => {
    const { anyOf = [], oneOf = [], conditional: rule, dependentSchemas = [] } = node;
    const arms = [...anyOf, ...oneOf].filter((arm) => satisfies(arm, value));
    const branches =
      rule && satisfies(rule.condition, value)
        ? [rule.condition, rule.whenTrue]
        : [rule?.whenFalse];
    const dependents = [...dependentSchemas]
      .filter(([key]) => !Array.isArray(value) && Object.hasOwn(value, key))
      .map(([, schema]) => schema);
    return [...alwaysApplied(node), ...arms, ...branches, ...dependents].filter((each) => !!each);
  };
  return [...reachable([root], next)];
}
