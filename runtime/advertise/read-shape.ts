import { isRecord, type Json, type JsonObject } from '../json.js';
import { memoised } from '../memoised.js';
import { releasesKeyword, targetOf } from '../wire-schema.js';
import { listOf, membersOf, namesOf, numericKeywords, pick, valuesOf } from './keywords.js';
import { acrossReleases } from './releases.js';
import { anyShape, both, fieldsOfAny, rangeOf, type Shape } from './shape.js';

const limitKeywords = ['format', 'pattern', ...numericKeywords, 'uniqueItems'];

export const ruleKeywords = [
  'anyOf',
  'oneOf',
  'not',
  'if',
  'dependentRequired',
  'dependentSchemas',
];

const noShape: Shape = { ...anyShape, types: [] };

export function shapeOf(schema: Json): Shape {
  if (!isRecord(schema)) return schema === false ? noShape : anyShape;
  return readShape(schema);
}

const readShape = memoised((schema: JsonObject): Shape => {
  if (schema[releasesKeyword]) return acrossReleases(listOf(schema['anyOf']).map(shapeOf), shapeOf);
  if (isRecord(schema['not']) && Object.keys(schema['not']).length === 0) return noShape;

  const target = targetOf(schema) ?? true;
  // A member's description is about its own rule or mix-in, not about the whole value.
  const members = listOf(schema['allOf']).map(shapeOf);
  const mixedIn = members.map((member) => (member.types ? member : { ...member, notes: {} }));
  const unions = [schema['anyOf'], schema['oneOf']].filter(Array.isArray).map((arms: Json[]) => {
    const range = rangeOf(arms.map(shapeOf));
    return range.values ? range : { ...range, unions: [arms] };
  });
  return [shapeOf(target), ...mixedIn, ...unions].reduce(both, ownShape(schema));
});

function ownShape(schema: JsonObject): Shape {
  const { type } = schema;
  const values = valuesOf(schema);
  const limits = pick(schema, limitKeywords);
  if (isInexactStep(limits['multipleOf'])) delete limits['multipleOf'];
  return {
    types: type === undefined ? values && [...new Set(values.map(typeOf))] : namesOf([type].flat()),
    values,
    limits,
    notes: pick(schema, ['description', 'default', 'deprecated']),
    properties: new Map(membersOf(schema['properties'])),
    required: namesOf(schema['required']),
    patterns: new Map(membersOf(schema['patternProperties'])),
    otherKeys: schema['additionalProperties'],
    // Beside `prefixItems`, `items` says nothing about the first items.
    items: schema['prefixItems'] ? undefined : schema['items'],
    unions: [],
    rules: ruleKeywords.some((keyword) => keyword in schema) ? [schema] : [],
    needs: new Map(
      membersOf(schema['dependentRequired']).map(([key, each]) => [key, namesOf(each)]),
    ),
  };
}

/** Validators that divide in floating point find that 19.99 is no multiple of 0.01. */
export function isInexactStep(multipleOf: Json | undefined): boolean {
  return typeof multipleOf === 'number' && !Number.isInteger(multipleOf);
}

function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

/** The shape of a tool's input: it has no unions, and lists every field that any part names. */
export function argumentsOf(schema: Json): Shape {
  if (isRecord(schema) && schema[releasesKeyword]) {
    return acrossReleases(listOf(schema['anyOf']).map(argumentsOf), shapeOf);
  }
  return mergeArguments(shapeOf(schema));
}

const mergeArguments = memoised((shape: Shape): Shape => {
  // A branch may not apply, so it counts as a union with an arm that takes anything.
  const branches = shape.rules.flatMap((rule) => [
    ...Object.values(pick(rule, ['then', 'else', 'if'])),
    ...membersOf(rule['dependentSchemas']).map(([, branch]) => branch),
  ]);
  const properties = new Map(shape.properties);
  const required = new Set(shape.required);
  const add = (key: string, schema: Json) => properties.set(key, properties.get(key) ?? schema);
  for (const arms of [...shape.unions, ...branches.map((branch) => [branch, true])]) {
    const fields = fieldsOfAny(arms.map(argumentsOf));
    for (const [key, schema] of fields.properties) add(key, schema);
    for (const key of fields.required) required.add(key);
  }
  const named = [...shape.needs].flat(2);
  for (const key of [...required, ...named]) add(key, true);
  return { ...shape, properties, required: [...required], unions: [] };
});

const allTypes = ['string', 'number', 'boolean', 'object', 'array', 'null'];

/** The `type` of an argument. One that may be anything lists every type, the likeliest first. */
export function argumentType(schema: Json): Json {
  const shape = shapeOf(schema);
  if (shape.types?.length) return typeKeyword(shape.types);
  const likely = [shape, ...shape.unions.flat().map(shapeOf)].flatMap(
    ({ types, properties, items }) => types ?? (properties.size ? 'object' : items ? 'array' : []),
  );
  return typeKeyword([...new Set([...likely, ...allTypes])]);
}

export function typeKeyword(types: readonly string[]): Json {
  const needed = types.filter((type) => type !== 'integer' || !types.includes('number'));
  return needed.length > 1 ? needed : (needed[0] ?? []);
}
