import { isRecord, pointerSegment, type Json } from '../../../runtime/json.js';
import type { Draft, RawSchema } from '../../model/types.js';

export const jsonTypes = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object'];

export function isSchema(value: unknown): value is RawSchema {
  return typeof value === 'boolean' || isRecord(value);
}

const isString = (value: unknown) => typeof value === 'string';
const isNames = (value: unknown) => Array.isArray(value) && value.every(isString);
const isSchemas = (value: unknown) => Array.isArray(value) && value.every(isSchema);
const isType = (value: unknown) => jsonTypes.includes(value as string);
const mapOf = (fits: (value: unknown) => boolean) => (value: unknown) =>
  isRecord(value) && Object.values(value).every(fits);

/** The forms that a keyword's value can take, each with the words for it in a message. */
const forms = {
  any: ['any value', () => true],
  string: ['a string', isString],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  number: ['a number', Number.isFinite],
  positive: ['a number above 0', (value) => Number.isFinite(value) && Number(value) > 0],
  count: ['a whole number, 0 or more', (value) => Number.isInteger(value) && Number(value) >= 0],
  array: ['an array', Array.isArray],
  names: ['an array of property names', isNames],
  namesMap: ['an object of arrays of property names', mapOf(isNames)],
  types: [
    `one of ${jsonTypes.join(', ')}, or an array of them`,
    (value) => (Array.isArray(value) ? value.length > 0 && value.every(isType) : isType(value)),
  ],
  schema: ['a schema (an object, true or false)', isSchema],
  schemas: ['an array of one or more schemas', (v) => isSchemas(v) && (v as Json[]).length > 0],
  schemaOrSchemas: ['a schema or an array of them', (v) => isSchema(v) || isSchemas(v)],
  schemaMap: ['an object whose values are schemas', mapOf(isSchema)],
  // People keep notes among their definitions.
  definitions: ['an object whose values are schemas', isRecord],
  dependencies: [
    'an object of schemas or arrays of names',
    mapOf((v) => isSchema(v) || isNames(v)),
  ],
} satisfies Record<string, [string, (value: unknown) => boolean]>;

export type Vocabulary = 'core' | 'applicator' | 'unevaluated' | 'validation' | 'annotation';

export interface Keyword {
  form: keyof typeof forms;
  vocabulary: Vocabulary;
  drafts: readonly Draft[];
}

// Drafts 4 and 6 get all of draft 7's keywords: whoever writes `const` there means it.
export const before2019: readonly Draft[] = ['draft-04', 'draft-06', 'draft-07'];
const since2019: readonly Draft[] = ['2019-09', '2020-12'];
export const allDrafts = [...before2019, ...since2019];

export const keywords = new Map<string, Keyword>();

function define(
  vocabulary: Vocabulary,
  form: Keyword['form'],
  names: string,
  drafts: readonly Draft[] = allDrafts,
) {
  for (const name of names.split(' ')) keywords.set(name, { form, vocabulary, drafts });
}

define('core', 'string', '$schema $id $ref');
define('core', 'string', '$anchor', since2019);
define('core', 'string', '$dynamicRef $dynamicAnchor', ['2020-12']);
define('core', 'string', '$recursiveRef', since2019);
define('core', 'boolean', '$recursiveAnchor', since2019);
define('core', 'definitions', '$defs definitions');
define('applicator', 'schemas', 'allOf anyOf oneOf');
define('applicator', 'schema', 'not if then else contains additionalProperties propertyNames');
define('applicator', 'schemaMap', 'properties patternProperties');
define('applicator', 'schemaMap', 'dependentSchemas', since2019);
define('applicator', 'dependencies', 'dependencies');
define('applicator', 'schemaOrSchemas', 'items');
define('applicator', 'schema', 'additionalItems', [...before2019, '2019-09']);
define('applicator', 'schemas', 'prefixItems', ['2020-12']);
define('unevaluated', 'schema', 'unevaluatedItems unevaluatedProperties', since2019);
define('validation', 'types', 'type');
define('validation', 'any', 'const');
define('validation', 'array', 'enum');
define('validation', 'number', 'minimum maximum exclusiveMinimum exclusiveMaximum');
define('validation', 'positive', 'multipleOf');
define('validation', 'count', 'minLength maxLength minItems maxItems minProperties maxProperties');
define('validation', 'count', 'minContains maxContains', since2019);
define('validation', 'string', 'pattern');
define('validation', 'boolean', 'uniqueItems nullable');
define('validation', 'names', 'required');
define('validation', 'namesMap', 'dependentRequired', since2019);
define('annotation', 'string', 'format');
define('annotation', 'any', 'title description default deprecated examples readOnly writeOnly');
define('annotation', 'any', '$comment $vocabulary contentEncoding contentMediaType contentSchema');

/** Keywords of other dialects that change a verdict there, each with what to write instead. */
export const foreignKeywords = new Map([
  ['divisibleBy', 'Use "multipleOf" instead.'],
  ['disallow', 'Use "not" instead.'],
  ['extends', 'Use "allOf" instead.'],
  ['formatMinimum', 'Use "pattern", or check the bound in the handler.'],
  ['formatMaximum', 'Use "pattern", or check the bound in the handler.'],
]);

export function fits(keyword: Keyword, value: Json): boolean {
  return forms[keyword.form][1](value);
}

export function describeForm(keyword: Keyword): string {
  return forms[keyword.form][0];
}

/** Calls `visit` for each schema in a keyword's value, with its pointer from that keyword on. */
export function eachSubschema(
  name: string,
  value: Json,
  visit: (schema: RawSchema, pointer: string) => void,
): void {
  const form = keywords.get(name)?.form;
  const isMap = form === 'schemaMap' || form === 'definitions' || form === 'dependencies';
  const isList = form === 'schemas' || form === 'schemaOrSchemas';
  if (isMap ? isRecord(value) : isList && Array.isArray(value)) {
    for (const key of Object.keys(value as object)) {
      const member = (value as Record<string, Json>)[key];
      if (isSchema(member)) visit(member, `/${name}/${pointerSegment(key)}`);
    }
  } else if ((form === 'schema' || form === 'schemaOrSchemas') && isSchema(value)) {
    visit(value, `/${name}`);
  }
}
