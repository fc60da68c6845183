import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { buildSync } from 'esbuild';
import { loadModel } from '../../../generator/load/index.js';
import { readText } from '../../../generator/load/files/json-file.js';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { timeNode, type Measured } from '../timing.js';

export const peerCli = join(repoRoot, 'node_modules/json-schema-to-typescript/dist/src/cli.js');

/**
 * The peer pipeline: json-schema-to-typescript for all types, then Ajv standalone for the tools'
 * requests and responses. Preparing the tree for it is not timed.
 */
export function peerPipeline(tree: string): () => Measured {
  const { documents, tools } = loadModel(tree).model;
  const folder = tempFolder();
  for (const { path } of documents) {
    const schema: unknown = JSON.parse(readText(join(tree, path)), (key, value: unknown) => {
      if (key === '$id' && typeof value === 'string') return undefined;
      if (key !== '$ref' || typeof value !== 'string' || value.startsWith('#')) return value;
      return `./${posix.relative(posix.dirname(path), value.replace(/^.*?\/schemas\/[^/]+\//, ''))}`;
    });
    mkdirSync(dirname(join(folder, 'schemas', path)), { recursive: true });
    writeFileSync(join(folder, 'schemas', path), JSON.stringify(schema));
  }
  const entries = tools.flatMap(({ request, response }) => [request.path, response.path]);
  const job = { paths: documents.map(({ path }) => path), entries };
  writeFileSync(join(folder, 'job.json'), JSON.stringify(job));
  const ajv = join(folder, 'ajv.cjs');
  const entryPoints = [join(import.meta.dirname, 'ajv-standalone.ts')];
  buildSync({ entryPoints, outfile: ajv, bundle: true, platform: 'node' });

  return () => {
    const types = timeNode([peerCli, '-i', 'schemas', '-o', tempFolder(), '--imports'], folder);
    const validators = timeNode([ajv], folder);
    return {
      seconds: types.seconds + validators.seconds,
      cpuSeconds: (types.cpuSeconds ?? NaN) + (validators.cpuSeconds ?? NaN),
      megabytes: Math.max(types.megabytes, validators.megabytes),
    };
  };
}
