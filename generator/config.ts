import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isRecord, pointerSegment } from '../runtime/json.js';
import { locate, parseJson, readText } from './load/files/json-file.js';
import { defaultModelOptions } from './model/options.js';
import type { ModelOptions } from './model/types.js';
import { InputError, type Problem } from './problems.js';
import { didYouMean } from './suggest.js';

export const configFile = 'adcp-codegen.config.json';
export const defaultSchemas = 'schemas/cache';

/** Every path is absolute. */
export interface Config extends ModelOptions {
  root: string;
  schemas: string;
  out: string;
  handlers: string;
  lock: string;
  /** Whether the output has the seller core, and the tools that it answers. */
  seller?: boolean;
}

type Written = Partial<Omit<Config, 'root' | 'lock'>>;
type Rule = [expected: string, fits: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === 'string' && value !== '';
const folder: Rule = ["a folder's path", isText];
const oneOf = (...choices: string[]): Rule => [
  choices.map((choice) => `"${choice}"`).join(' or '),
  (value) => choices.includes(value as string),
];

const rules = new Map<string, Rule>(
  Object.entries({
    schemas: folder,
    out: folder,
    handlers: folder,
    overlay: folder,
    tools: ['an array of tool names', (value) => Array.isArray(value) && value.every(isText)],
    seller: ['true or false', (value) => typeof value === 'boolean'],
    descriptions: ['true or false', (value) => typeof value === 'boolean'],
    objects: [
      '"exact" or "open", or an object that gives one of them for each schema',
      (value) =>
        (isRecord(value) ? Object.values(value) : [value]).every(oneOf('exact', 'open')[1]),
    ],
    formats: oneOf('assert', 'annotate'),
    refSiblings: oneOf('apply', 'ignore'),
    defaultDraft: oneOf('draft-07', '2019-09', '2020-12'),
    remotes: [
      'an object from URL prefix to folder',
      (value) => isRecord(value) && Object.values(value).every(isText),
    ],
  } satisfies Record<keyof Written, Rule>),
);

export function loadConfig(root: string): Config {
  const written = readConfigFile(join(root, configFile));
  const absolute = (path: string) => resolve(root, path.replaceAll('\\', '/'));
  return {
    ...defaultModelOptions,
    ...written,
    root: resolve(root),
    schemas: absolute(written.schemas ?? defaultSchemas),
    out: absolute(written.out ?? 'generated'),
    handlers: absolute(written.handlers ?? 'handlers'),
    lock: absolute('schemas/lock.json'),
    overlay: written.overlay && absolute(written.overlay),
    remotes: Object.fromEntries(
      Object.entries(written.remotes ?? {}).map(([prefix, path]) => [prefix, absolute(path)]),
    ),
  };
}

function readConfigFile(path: string): Written {
  if (!existsSync(path)) return {};
  const text = readText(path);
  const written = parseJson(text, path);
  const problem = (pointer: string, message: string): Problem => {
    return { severity: 'error', file: path, ...locate(text, pointer), message };
  };
  if (!isRecord(written)) throw InputError.of([problem('', 'The config must be a JSON object.')]);

  // Editors add `$schema` for completion.
  const { $schema: _, ...settings } = written;
  const problems = Object.entries(settings).flatMap(([key, value]) => {
    const rule = rules.get(key);
    if (rule?.[1](value)) return [];
    const keys = [...rules.keys()];
    const message = rule
      ? `"${key}" must be ${rule[0]}.`
      : `"${key}" is not a setting.${didYouMean(key, keys) || ` The settings are ${keys.join(', ')}.`}`;
    return [problem(`/${pointerSegment(key)}`, message)];
  });
  if (problems.length > 0) throw InputError.of(problems);
  return settings as Written;
}

/** Whether the tree is the one that `sync` keeps filled. */
export function usesCache({ root, schemas }: Config): boolean {
  return schemas === join(root, defaultSchemas);
}
