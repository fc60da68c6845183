import { basename, posix, relative, resolve, sep } from 'node:path';
import type { Config } from '../config.js';
import { loadModel, type Select } from '../load/index.js';
import { reachable } from '../model/collections.js';
import { children } from '../model/graph.js';
import { stem } from '../model/names.js';
import type { SchemaDocument } from '../model/types.js';
import { InputError, shownPath } from '../problems.js';
import { didYouMean } from '../suggest.js';

/** Builds the schema that the user named, and only what it reaches. */
export function loadNamedSchema(name: string, config: Config): SchemaDocument {
  const [, file = '', fragment = ''] = /^(.*?)(#.+)?#?$/s.exec(name) ?? [];
  const [, operation, side] = /^([^#]+)\.(request|response)$/.exec(name) ?? [];
  let path = '';
  let mayBeOperation = false;
  const { model } = loadModel(config.schemas, config, (tree) => {
    mayBeOperation = operation !== undefined && tree.tools.length === 0;
    if (mayBeOperation) return [];
    const isWhole = tree.paths.includes(name);
    return [(path = isWhole ? name : pathOf(file, tree, config) + fragment)];
  });
  if (mayBeOperation && operation) {
    const loaded = loadModel(config.schemas, { ...config, tools: [operation] });
    const [tool] = loaded.model.tools;
    if (tool) return tool[side === 'request' ? 'request' : 'response'];
    const hint = didYouMean(operation, loaded.toolNames);
    throw new InputError(`error: There is no tool or operation "${operation}".${hint}`);
  }
  const schema = model.documents.find((each) => each.path === path);
  if (!schema || schema.isContainer) {
    const cause = `${path} is an OpenAPI document. Name one of its schemas`;
    throw new InputError(`error: ${cause}: "${path}#/components/schemas/NAME".`);
  }
  return schema;
}

/** The formats that the schema reaches and that only the user's own code can check. */
export function uncheckedFormats({ root }: SchemaDocument): string[] {
  const nodes = [...reachable([root], children)];
  return [...new Set(nodes.flatMap((node) => (node.formatCheck && node.format) ?? []))];
}

function pathOf(name: string, { paths, tools }: Parameters<Select>[0], config: Config): string {
  const byName = new Map(paths.map((path) => [path, path]));
  for (const tool of tools) {
    byName.set(`${tool.name}.request`, tool.request).set(`${tool.name}.response`, tool.response);
  }
  // The shell completes a path from the working folder, not from the tree.
  const inTree = relative(config.schemas, resolve(name)).replaceAll(sep, '/');
  const spellings = [posix.normalize(name), `${name}.json`, inTree || basename(name)];
  const found = spellings.map((spelling) => byName.get(spelling)).find(Boolean);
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
