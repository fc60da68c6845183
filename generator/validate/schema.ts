import { posix, relative, resolve, sep } from 'node:path';
import type { Config } from '../config.js';
import { loadModel, type Select } from '../load/index.js';
import { stem } from '../model/names.js';
import type { SchemaDocument } from '../model/types.js';
import { InputError, shownPath } from '../problems.js';
import { didYouMean } from '../suggest.js';

/** Builds the schema that the user named, and only what it reaches. */
export function loadNamedSchema(name: string, config: Config): SchemaDocument {
  let path = '';
  const { model } = loadModel(config.schemas, config, (tree) => [
    (path = pathOf(name, tree, config)),
  ]);
  const document = model.documents.find((each) => each.path === path);
  if (!document) throw new Error(`${path} was selected but not built.`);
  return document;
}

function pathOf(name: string, { paths, tools }: Parameters<Select>[0], config: Config): string {
  const byName = new Map(paths.map((path) => [path, path]));
  for (const tool of tools) {
    byName.set(`${tool.name}.request`, tool.request).set(`${tool.name}.response`, tool.response);
  }
  // The shell completes a path from the working folder, not from the tree.
  const inTree = relative(config.schemas, resolve(name)).replaceAll(sep, '/');
  const found =
    byName.get(posix.normalize(name)) ?? byName.get(`${name}.json`) ?? byName.get(inTree);
  if (found !== undefined) return found;
  if (byName.has(`${name}.request`)) {
    throw new InputError(`error: "${name}" is a tool. Write ${name}.request or ${name}.response.`);
  }
  const namesake = paths.find((path) => stem(posix.basename(path)) === stem(posix.basename(name)));
  const hint =
    didYouMean(namesake ?? name, byName.keys()) ||
    didYouMean(`${name}.json`, paths) ||
    ' Give a path in that folder, TOOL.request or TOOL.response.';
  throw new InputError(`error: ${shownPath(config.schemas)} has no schema "${name}".${hint}`);
}
