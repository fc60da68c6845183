import { isRecord, type JsonObject } from '../runtime/json.js';
import type { KitFlags } from './kits.js';
import type { ModelOptions } from './model/types.js';

/** The config file, as it is written. */
export interface Settings extends Partial<Omit<ModelOptions, 'formats'>>, KitFlags {
  schemas?: string;
  out?: string;
  handlers?: string;
  emit?: 'all' | 'types' | 'validators';
  importExtension?: '.js' | '.ts';
  formats?: string | Record<string, string>;
}

/** What a value must be: in words for messages, as a test, and as a schema for editors. */
interface Rule {
  expected: string;
  fits(value: unknown): boolean;
  schema: JsonObject;
}

const text = (expected: string, pattern = /./): Rule => ({
  expected,
  fits: (value) => typeof value === 'string' && pattern.test(value),
  schema: { type: 'string', pattern: pattern.source },
});
const oneOf = (...choices: (string | boolean)[]): Rule => ({
  expected: choices.map((choice) => JSON.stringify(choice)).join(' or '),
  fits: (value) => choices.includes(value as string),
  schema: { enum: choices },
});
const listOf = (item: Rule): Rule => ({
  expected: `an array, each item ${item.expected}`,
  fits: (value) => Array.isArray(value) && value.every((each) => item.fits(each)),
  schema: { type: 'array', items: item.schema },
});
const mapOf = (keys: string, member: Rule): Rule => ({
  expected: `an object from ${keys} to ${member.expected}`,
  fits: (value) => isRecord(value) && Object.values(value).every((each) => member.fits(each)),
  schema: { type: 'object', additionalProperties: member.schema },
});
const either = (first: Rule, second: Rule): Rule => ({
  expected: `${first.expected}, or ${second.expected}`,
  fits: (value) => first.fits(value) || second.fits(value),
  schema: { anyOf: [first.schema, second.schema] },
});

const folder = text("a folder's path");
const flag = oneOf(true, false);
const objectsMode = oneOf('exact', 'open');
const formatMode = oneOf('assert', 'annotate');
const formatCheck = text('"FILE#EXPORT"', /^.+\.[cm]?[jt]s#[A-Za-z_$][\w$]*$/);
const typeName = text('a name that starts with a capital letter', /^[A-Z]\w*$/);

const table = {
  schemas: [text('the path of a folder or a file'), 'The schema tree, or one file.'],
  out: [folder, 'Where generated code goes.'],
  handlers: [folder, 'Where your handlers are.'],
  overlay: [folder, 'A folder of your own additions to the schemas.'],
  tools: [listOf(text("a tool's name")), 'Generate only these tools, and what they reach.'],
  seller: [flag, 'Serve the tools of the working seller.'],
  signals: [flag, 'Serve the tools of the working signals agent.'],
  emit: [oneOf('all', 'types', 'validators'), 'Generate only types, or only validators.'],
  importExtension: [oneOf('.js', '.ts'), 'How relative imports end.'],
  descriptions: [flag, 'Put descriptions in JSDoc and in advertised schemas.'],
  typeNames: [oneOf('prefixed', 'plain'), "Whether a definition's name starts with its file's."],
  rename: [mapOf('a file or file#/pointer', typeName), 'Your own names for types.'],
  objects: [
    either(objectsMode, mapOf('a folder, file or file#/pointer', objectsMode)),
    'Whether an object that does not mention other keys takes them.',
  ],
  formats: [
    either(formatMode, mapOf("a format's name", either(formatMode, formatCheck))),
    'Whether each format is checked, ignored, or checked by a function of yours.',
  ],
  refSiblings: [oneOf('apply', 'ignore'), 'Whether keywords beside $ref count before 2019-09.'],
  defaultDraft: [
    oneOf('draft-04', 'draft-06', 'draft-07', '2019-09', '2020-12'),
    'The draft of a schema that names none.',
  ],
  remotes: [mapOf('URL prefix', folder), 'Local copies of schemas that are referred to by URL.'],
} satisfies Record<keyof Settings, [Rule, description: string]>;

export const rules: ReadonlyMap<string, Rule> = new Map(
  Object.entries(table).map(([key, [rule]]) => [key, rule]),
);

/** The package ships this as `config.schema.json`. */
export function configSchema(): JsonObject {
  const properties = Object.entries(table).map(([key, [{ schema }, description]]) => {
    return [key, { description, ...schema }] as const;
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'adcp-codegen.config.json',
    type: 'object',
    properties: { $schema: { type: 'string' }, ...Object.fromEntries(properties) },
    additionalProperties: false,
  };
}
