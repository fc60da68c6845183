import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { readTree, tempFolder, writeTree } from './tree.js';

/** A user's project in a temporary folder, with its schemas in `spec/`. */
export function project(schemas, config = {}) {
  const root = writeTree(tempFolder(), { 'package.json': { type: 'module' } });
  const self = {
    root,
    write: (files) => writeTree(root, files),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    tree: (folder) => readTree(join(root, folder)),
    configure: (more) => {
      return self.write({ 'adcp-codegen.config.json': { schemas: 'spec', ...config, ...more } });
    },
    /** Resolves to the changes as `kind path` lines, and the warnings as text. */
    async generate(options = {}) {
      const { changes, warnings } = await generate(loadConfig(root), options);
      return {
        changes: changes.map(({ kind, path }) => `${kind} ${relative(root, path)}`),
        warnings: warnings
          .map((each) => `${relative(root, each.file)}: ${each.message}`)
          .join('\n'),
      };
    },
  };
  writeTree(join(root, 'spec'), schemas);
  self.configure({});
  return self;
}

export { typeErrors } from '../../scripts/type-errors.js';

export const object = (properties = {}, required = Object.keys(properties)) => {
  return { type: 'object', properties, required };
};

/** Two tools and a schema that one of them shares. */
export const shop = {
  'core/item.json': object({ sku: { type: 'string' } }),
  'list-items-request.json': object(),
  'list-items-response.json': object({
    items: { type: 'array', items: { $ref: 'core/item.json' } },
  }),
  'ping-request.json': object(),
  'ping-response.json': object({ up: { type: 'boolean' } }),
};
