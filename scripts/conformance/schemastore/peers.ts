import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv, type AnySchemaObject } from 'ajv';
import ajvDraft04 from 'ajv-draft-04';
import ajvFormats from 'ajv-formats';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { compileFromFile } from 'json-schema-to-typescript';
import { metaSchemaSource } from '../../../generator/load/resolve/meta-schemas.js';
import { storeUrls } from './examples.js';

/** The peers get the local copies that we get, and no network. */
function readUrl(url: string, folder: string): string {
  const prefix = storeUrls.find((each) => url.startsWith(each));
  const local = join(folder, url.slice(prefix?.length ?? url.lastIndexOf('/')));
  const path = [local, `${local}.json`].find((each) => existsSync(each));
  const text = metaSchemaSource(url)?.read() ?? (path && readFileSync(path, 'utf8'));
  if (!text) throw new Error(`There is no local copy of ${url}.`);
  return text;
}

/** What json-schema-to-typescript writes for a schema. Throws if it cannot. */
export function peerTypes(
  folder: string,
  name: string,
  unreachableDefinitions = false,
): Promise<string> {
  const read = ({ url }: { url: string }) => readUrl(url, folder);
  const resolve = { http: false, store: { order: 1, canRead: /^https?:/, read } };
  return compileFromFile(join(folder, `${name}.json`), {
    cwd: folder,
    unreachableDefinitions,
    $refOptions: { resolve },
  });
}

/** Ajv's validator for a schema, in the schema's own draft. Throws if it cannot make one. */
export async function peerValidator(
  folder: string,
  name: string,
): Promise<(value: unknown) => unknown> {
  const schema = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')) as AnySchemaObject;
  const byDraft = { 'draft-04': ajvDraft04.default, '2019-09': Ajv2019, '2020-12': Ajv2020 };
  const Class =
    Object.entries(byDraft).find(([draft]) => schema.$schema?.includes(draft))?.[1] ?? Ajv;
  const ajv = new Class({
    strict: false,
    logger: false,
    validateSchema: false,
    unicodeRegExp: false,
    loadSchema: async (url) => withoutDialect(JSON.parse(readUrl(url, folder)) as AnySchemaObject),
  });
  ajvFormats.default(ajv);
  return ajv.compileAsync(withoutDialect(schema));
}

/** Ajv would load a meta-schema that it lacks, then that one's own, without end. */
function withoutDialect(schema: AnySchemaObject): AnySchemaObject {
  return { ...schema, $schema: undefined };
}
