import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll as parseYaml, CORE_SCHEMA, mergeTag } from 'js-yaml';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { Json } from '../../../runtime/json.js';

export interface Example {
  file: string;
  isValid: boolean;
  value: Json;
}

/** SchemaStore's schemas refer to each other under these URLs. */
export const storeUrls = [
  'https://json.schemastore.org/',
  'https://www.schemastore.org/',
  'http://json.schemastore.org/',
];

function parse(path: string): unknown {
  // In some files an editor's comment was put before the byte order mark.
  const text = readFileSync(path, 'utf8').replace(/^\uFEFF/m, '');
  if (path.endsWith('.toml')) return parseToml(text, { integersAsBigInt: 'asNeeded' });
  if (/\.ya?ml$/.test(path)) return parseYaml(text, { schema: CORE_SCHEMA.withTags(mergeTag) })[0];
  return parseJson(text);
}

/** The files that SchemaStore itself tests a schema with. */
export function examplesOf(store: string, name: string): Example[] {
  return ['test', 'negative_test'].flatMap((kind) => {
    const folder = join(store, kind, name);
    const files = existsSync(folder) ? readdirSync(folder) : [];
    return files
      .filter((file) => /\.(json|ya?ml|toml)$/.test(file))
      .flatMap((file) => {
        const parsed = parse(join(folder, file));
        // A file of comments alone holds no value.
        if (parsed === undefined) return [];
        // TOML has dates and long integers, which a JSON Schema sees as strings and numbers.
        const text = JSON.stringify(parsed, (_key, value: unknown) => {
          return typeof value === 'bigint' ? Number(value) : value;
        });
        const value = JSON.parse(text) as Json;
        return { file: `${kind}/${name}/${file}`, isValid: kind === 'test', value };
      });
  });
}
