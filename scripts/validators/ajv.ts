import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv, type AnySchemaObject, type Options, type ValidateFunction } from 'ajv';
import ajvFormats from 'ajv-formats';
import type { Model } from '../../generator/model/types.js';

/** The schemas of a tree as they are written, by path. */
export function rawSchemas(folder: string, { documents }: Model): Map<string, AnySchemaObject> {
  const read = (path: string) =>
    JSON.parse(readFileSync(join(folder, path), 'utf8')) as AnySchemaObject;
  return new Map(documents.map(({ path }) => [path, read(path)]));
}

/** Ajv over a draft-07 tree, with its full formats. It compiles a schema when first asked. */
export function ajvFor(
  schemas: ReadonlyMap<string, AnySchemaObject>,
  options: Options = {},
): (path: string) => ValidateFunction {
  const ajv = new Ajv({ strict: false, logger: false, ...options });
  ajvFormats.default(ajv);
  for (const [name, format] of Object.entries(options.formats ?? {})) {
    if (format) ajv.addFormat(name, format);
  }
  // Some files repeat another's `$id`. The one whose path matches it keeps it.
  for (const [path, { $id, ...schema }] of schemas) {
    const isCopy =
      !$id?.endsWith(`/${path}`) &&
      [...schemas].some(([at, other]) => at !== path && other.$id === $id);
    ajv.addSchema({ $id: isCopy ? `${$id}-${path.replaceAll('/', '-')}` : $id, ...schema }, path);
  }
  return (path) => {
    const validate = ajv.getSchema(path);
    if (!validate) throw new Error(`Ajv has no ${path}.`);
    return validate as ValidateFunction;
  };
}
