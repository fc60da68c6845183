import { pointerSegment, type Json, type JsonObject } from '../../../runtime/json.js';
import { formatNames } from '../../../runtime/validation/format-names.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { Location } from '../resolve/resolver.js';
import { didYouMean } from '../../suggest.js';
import { numericKeywords } from '../../model/node-keys.js';
import type { JsonType, ModelOptions, Pattern, SchemaNode } from '../../model/types.js';
import { openApiHints } from '../resolve/openapi.js';
import { readPattern } from './patterns.js';

export interface Reading {
  node: SchemaNode;
  /** Only keywords that are well formed and in force. */
  schema: JsonObject;
  location: Location;
  /** The node for the subschema under these keys. */
  child: (...keys: (string | number)[]) => SchemaNode;
  options: ModelOptions;
  diagnostics: Diagnostics;
}

const numbers = new Set<string>(numericKeywords);

/** Fills a node from one schema's own keywords, in 2020-12's terms. References are not read here. */
export function readNode(reading: Reading): void {
  for (const keyword in reading.schema) {
    const value = reading.schema[keyword] ?? null;
    if (numbers.has(keyword)) Object.assign(reading.node, { [keyword]: value });
    else readKeyword(keyword, value, reading);
  }
  const { node, options } = reading;
  if (node.format === 'int32' && modeOf('int32', options) === 'assert') {
    node.minimum = Math.max(node.minimum ?? -Infinity, -(2 ** 31));
    node.maximum = Math.min(node.maximum ?? Infinity, 2 ** 31 - 1);
  }
}

function readKeyword(keyword: string, value: Json, reading: Reading): void {
  const { node, schema, child } = reading;
  const list = () => (value as Json[]).map((_, index) => child(keyword, index));
  const keys = () => Object.keys(value as JsonObject);
  switch (keyword) {
    case 'type':
      node.types = (Array.isArray(value) ? [...new Set(value)] : [value]) as JsonType[];
      break;
    case 'const':
    case 'default':
      node[keyword] = { value };
      break;
    case 'enum':
      node.enum = value as Json[];
      break;
    case 'required':
      if ((value as string[]).length > 0) node.required = [...new Set(value as string[])];
      break;
    case 'uniqueItems':
    case 'deprecated':
    case 'readOnly':
    case 'writeOnly':
      if (value === true) node[keyword] = true;
      break;
    case 'title':
      if (typeof value === 'string') node.title = value;
      break;
    case 'description':
      if (typeof value === 'string' && reading.options.descriptions) node.description = value;
      break;
    case 'pattern':
      node.pattern = patternAt(value as string, '/pattern', reading);
      break;
    case 'format':
      readFormat(value as string, reading);
      break;
    case 'allOf':
    case 'anyOf':
    case 'oneOf':
    case 'prefixItems':
      node[keyword] = list();
      break;
    case 'not':
    case 'additionalProperties':
    case 'propertyNames':
    case 'unevaluatedItems':
    case 'unevaluatedProperties':
      node[keyword] = child(keyword);
      break;
    case 'items':
      if (!Array.isArray(value)) node.items = child(keyword);
      else if ('additionalItems' in schema) node.items = child('additionalItems');
      if (Array.isArray(value) && value.length > 0) node.prefixItems = list();
      break;
    case 'contains':
      node.contains = child(keyword);
      node.containsEvaluates = reading.location.resource.dialect.draft === '2020-12';
      node.minContains = schema['minContains'] as number | undefined;
      node.maxContains = schema['maxContains'] as number | undefined;
      break;
    case 'if':
      node.conditional = { condition: child(keyword) };
      if ('then' in schema) node.conditional.whenTrue = child('then');
      if ('else' in schema) node.conditional.whenFalse = child('else');
      break;
    case 'properties':
      for (const key of keys()) (node.properties ??= new Map()).set(key, child(keyword, key));
      break;
    case 'patternProperties':
      for (const key of keys()) {
        const pattern = patternAt(key, `/${keyword}/${pointerSegment(key)}`, reading);
        if (pattern) (node.patternProperties ??= []).push({ pattern, schema: child(keyword, key) });
      }
      break;
    case 'dependencies':
    case 'dependentRequired':
    case 'dependentSchemas':
      for (const [key, needs] of Object.entries(value as JsonObject)) {
        if (Array.isArray(needs)) (node.dependentRequired ??= new Map()).set(key, needs);
        else (node.dependentSchemas ??= new Map()).set(key, child(keyword, key));
      }
      break;
  }
}

function patternAt(source: string, path: string, reading: Reading): Pattern | undefined {
  const pattern = readPattern(source);
  if (typeof pattern !== 'string') return pattern;
  const { file, pointer } = reading.location;
  const message = `${JSON.stringify(source)} is not an ECMA-262 regular expression: ${pattern}.`;
  reading.diagnostics.error(file, pointer + path, message);
  return undefined;
}

function modeOf(format: string, { formats }: ModelOptions) {
  const modes = typeof formats === 'string' ? { '*': formats } : formats;
  return modes[Object.hasOwn(modes, format) ? format : '*'] ?? 'assert';
}

function readFormat(format: string, { node, location, options, diagnostics }: Reading): void {
  const { requiresFormats, isMetaSchema } = location.resource.dialect;
  const mode = modeOf(format, options);
  node.format = format;
  if (typeof mode === 'object') node.formatCheck = mode;
  // A meta-schema's formats would refuse patterns and references that every validator takes.
  else if (isMetaSchema || (mode === 'annotate' && !requiresFormats)) return;
  else if (formatNames.has(format)) node.assertsFormat = true;
  else if (!openApiHints.has(format)) {
    const message = `The format ${JSON.stringify(format)} is unknown, so it cannot be checked.`;
    diagnostics[requiresFormats ? 'error' : 'warn'](
      location.file,
      `${location.pointer}/format`,
      message +
        (didYouMean(format, formatNames) ||
          ' Name a check for it, or "annotate", under "formats" in the config.'),
    );
  }
}
