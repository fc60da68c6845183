import type { Json, JsonObject } from '../../runtime/json.js';
import { equal } from '../../runtime/validation/index.js';
import { isMultipleOf } from '../../runtime/validation/numbers.js';
import { compileValidator, type Validator } from '../emit/validators/in-process.js';
import type { SchemaNode } from '../model/types.js';
import { derive } from './atoms.js';
import { allows, fieldSchemas, isAmong, kindOf } from './facts.js';
import { matches } from './pattern.js';

/**
 * The validators' verdict, read straight from the schema. The search asks thousands of schemas
 * about a value or two each, and compiling them would take most of its time.
 */
export function satisfies(node: SchemaNode, value: Json): boolean {
  if (node.unevaluatedItems ?? node.unevaluatedProperties) return compileValidator(node).is(value);
  if (node.never || (node.types && !allows(node.types, kindOf(value)))) return false;
  if (node.const && !equal(node.const.value, value)) return false;
  if (node.enum && !isAmong(node.enum, value)) return false;
  return fitsOwnKind(node, value) && fitsInPlace(node, value);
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

const formatChecks = new Map<string | undefined, Validator>();

function fitsString(node: SchemaNode, text: string): boolean {
  const { minLength, maxLength, pattern, format, assertsFormat } = node;
  const isMeasured = minLength !== undefined || maxLength !== undefined;
  if (isMeasured && !isBetween(Array.from(text).length, minLength, maxLength)) return false;
  if (pattern && !matches(pattern, text)) return false;
  if (!assertsFormat) return true;
  const check =
    formatChecks.get(format) ?? compileValidator(derive(node, { format, assertsFormat }));
  formatChecks.set(format, check);
  return check.is(text);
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
