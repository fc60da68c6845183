import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadModel } from '../../generator/load/index.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { madeUpRows, storeRows } from './generate/inputs.js';
import { peerPipeline } from './generate/peer.js';
import { builtCli, inRounds, printTable, timeNode, type Measured } from './timing.js';

const tree = join(repoRoot, 'schemas/cache');

function generate(project: string, ...flags: string[]): Measured {
  return timeNode([builtCli, 'generate', '--schemas', 'spec', ...flags], project);
}

function cold(project: string): Measured {
  for (const made of ['generated', 'handlers', '.adcp-codegen']) {
    rmSync(join(project, made), { recursive: true, force: true });
  }
  return generate(project);
}

let edits = 0;
function afterEdit(project: string, path: string): Measured {
  const file = join(project, 'spec', path);
  const schema = JSON.parse(readFileSync(file, 'utf8')) as { properties: object };
  Object.assign(schema.properties, { [`added_${++edits}`]: { type: 'string' } });
  writeFileSync(file, JSON.stringify(schema));
  return generate(project);
}

/** Ten copies of the tree, each with its own `$id`s and its own tools. */
function tenfold(): string {
  const project = tempFolder();
  const { documents, tools, adcp } = loadModel(tree).model;
  const manifest = { adcp_version: adcp?.version, tools: {} as Record<string, object> };
  for (const copy of 'abcdefghij') {
    for (const { path } of documents) {
      const target = join(project, 'spec', copy, path);
      const text = readFileSync(join(tree, path), 'utf8');
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text.replaceAll(/"\/schemas\/[^/"]+\//g, `$&${copy}/`));
    }
    for (const { name, request, response } of tools) {
      manifest.tools[`${copy}_${name}`] = {
        request_schema: `${copy}/${request.path}`,
        response_schema: `${copy}/${response.path}`,
      };
    }
  }
  writeFileSync(join(project, 'spec/manifest.json'), JSON.stringify(manifest));
  return project;
}

const project = tempFolder();
cpSync(tree, join(project, 'spec'), { recursive: true });
const results = inRounds(5, {
  'peer pipeline': peerPipeline(tree),
  cold: () => cold(project),
  'nothing changed': () => generate(project),
  '`--check`': () => generate(project, '--check'),
  'a request changed': () => afterEdit(project, 'media-buy/get-media-buys-request.json'),
  '`core/product.json` changed': () => afterEdit(project, 'core/product.json'),
  '`core/error.json` changed (every reply uses it)': () => afterEdit(project, 'core/error.json'),
  '`--help`': () => timeNode([builtCli, '--help'], project),
});
printTable(
  ['Run', 'Seconds', 'Peak MB', 'Times as fast as the peer'],
  Object.entries(results).map(([name, { seconds, megabytes }]) => {
    const ratio = results['peer pipeline'].seconds / seconds;
    return [name, seconds.toFixed(2), megabytes.toFixed(0), ratio.toFixed(1)];
  }),
);

const large = cold(tenfold());
const growth = (key: 'seconds' | 'megabytes') => `${(large[key] / results.cold[key]).toFixed(1)}x`;
console.log(
  `Ten times the tree: ${growth('seconds')} the time, ${growth('megabytes')} the memory.\n`,
);

const options = { schemastore: { type: 'string' } } as const;
const { schemastore } = parseArgs({ options, strict: false }).values;
printTable(
  ['Input', 'Ours, s', 'json-schema-to-typescript, s', 'Times as fast'],
  [...madeUpRows(), ...(typeof schemastore === 'string' ? storeRows(resolve(schemastore)) : [])],
);
