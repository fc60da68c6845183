import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isRecord, pointerSegment } from '../runtime/json.js';
import { type KitFlags, kitsOf } from './kits.js';
import { locate, parseJson, readText } from './load/files/json-file.js';
import { defaultModelOptions } from './model/options.js';
import type { FormatCheck, FormatMode, ModelOptions } from './model/types.js';
import { InputError, type Problem } from './problems.js';
import { rules, type Settings } from './settings.js';
import { didYouMean } from './suggest.js';

export const configFile = 'adcp-codegen.config.json';
export const defaultSchemas = 'schemas/cache';

/** Every path is absolute. */
export interface Config extends ModelOptions, KitFlags {
  root: string;
  schemas: string;
  out: string;
  handlers: string;
  lock: string;
  emit?: Settings['emit'];
  importExtension?: Settings['importExtension'];
}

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
    formats: readFormats(written.formats ?? 'assert'),
    remotes: Object.fromEntries(
      Object.entries(written.remotes ?? {}).map(([prefix, path]) => [prefix, absolute(path)]),
    ),
  };
}

function readFormats(formats: string | Record<string, string>): ModelOptions['formats'] {
  if (typeof formats === 'string') return formats as FormatMode;
  const read = (setting: string): FormatMode | FormatCheck => {
    const [, file, name] = /^(.+)#(.+)$/.exec(setting.replaceAll('\\', '/')) ?? [];
    return file && name ? { file, name } : (setting as FormatMode);
  };
  return Object.fromEntries(Object.entries(formats).map(([format, how]) => [format, read(how)]));
}

function readConfigFile(path: string): Settings {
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
    if (rule?.fits(value)) return [];
    const keys = [...rules.keys()];
    const message = rule
      ? `"${key}" must be ${rule.expected}.`
      : `"${key}" is not a setting.${didYouMean(key, keys) || ` The settings are ${keys.join(', ')}.`}`;
    return [problem(`/${pointerSegment(key)}`, message)];
  });
  if (problems.length === 0) {
    problems.push(...conflicts(settings, dirname(path)).map(([at, why]) => problem(at, why)));
  }
  if (problems.length > 0) throw InputError.of(problems);
  return settings;
}

/** Settings that are well formed and still cannot work. */
function conflicts(settings: Settings, root: string): [pointer: string, message: string][] {
  const found: [string, string][] = [];
  const [kit] = kitsOf(settings);
  const { emit = 'all', typeNames, rename = {}, formats = 'assert' } = settings;
  const unfitForKit = {
    emit: emit !== 'all',
    typeNames: typeNames === 'plain',
    rename: Object.keys(rename).length > 0,
  };
  for (const [key, isSet] of Object.entries(kit ? unfitForKit : {})) {
    const message = `"${key}" cannot be used with "${kit?.name}": the core imports the usual output.`;
    if (isSet) found.push([`/${key}`, message]);
  }
  const modes = readFormats(formats);
  for (const [format, mode] of Object.entries(typeof modes === 'string' ? {} : modes)) {
    if (typeof mode === 'string' || existsSync(resolve(root, mode.file))) continue;
    found.push([`/formats/${pointerSegment(format)}`, `There is no file ${mode.file}.`]);
  }
  return found;
}

/** Whether the tree is the one that `sync` keeps filled. */
export function usesCache({ root, schemas }: Config): boolean {
  return schemas === join(root, defaultSchemas);
}
