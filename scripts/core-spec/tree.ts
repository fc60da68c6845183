import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../../generator/load/index.js';
import { isRecord, type Json, type JsonObject } from '../../runtime/json.js';
import { addWhatTheCoreKnows, type Tree } from './additions.js';

const maps = ['properties', 'patternProperties', 'definitions', '$defs', 'dependencies'];
const literals = ['const', 'enum', 'default'];
const prose = /^(x-|\$id$|\$comment$|description$|examples$|enum[A-Z]|notes$)/;

/** The structure of the schemas that these tools reach, with the core's additions. */
export function coreTree(folder: string, tools: string[]): Tree {
  const { model } = loadModel(folder, { tools });
  const read = (path: string) => JSON.parse(readFileSync(join(folder, path), 'utf8')) as JsonObject;
  const tree = Object.fromEntries(
    model.documents.map(({ path }) => [path, structureOf(read(path)) as JsonObject]),
  );
  addWhatTheCoreKnows(tree);
  const entries = model.tools.map(({ name, request, response, adcp }) => [
    name,
    { mutating: adcp?.mutating, request_schema: request.path, response_schema: response.path },
  ]);
  const codes = Array.from(model.adcp!.errorCodes, ([code, recovery]) => [code, { recovery }]);
  tree['manifest.json'] = {
    adcp_version: model.adcp!.version,
    tools: Object.fromEntries(entries) as JsonObject,
    error_codes: Object.fromEntries(codes) as JsonObject,
  };
  return tree;
}

function structureOf(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(structureOf);
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(schema).filter(([key]) => !prose.test(key));
  return Object.fromEntries(entries.map(([key, value]) => [key, valueOf(key, value)]));
}

function valueOf(keyword: string, value: Json): Json {
  if (keyword === '$ref') return (value as string).replace(/^.*\/schemas\/[^/]+/, '');
  if (literals.includes(keyword)) return value;
  if (!maps.includes(keyword)) return structureOf(value);
  const members = Object.entries(value as JsonObject);
  return Object.fromEntries(members.map(([name, member]) => [name, structureOf(member)]));
}
