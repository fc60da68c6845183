// Our CLI against json-schema-to-typescript's, on inputs other than AdCP.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { builtCli, inRounds, timeNode, type Measured } from '../timing.js';
import { peerCli } from './peer.js';

const ours = (input: string) => timeNode([builtCli, 'generate', '--schemas', input], tempFolder());

function peer(input: string, ...flags: string[]): Measured {
  const output = /\.(json|yaml)$/.test(input) ? 'out.ts' : 'out';
  return timeNode([peerCli, '-i', input, '-o', output, ...flags], tempFolder());
}

function cells(label: string, ourSeconds: number, peerSeconds: number): string[] {
  const ratio = `${(peerSeconds / ourSeconds).toFixed(2)}x`;
  return [label, ourSeconds.toFixed(3), peerSeconds.toFixed(3), ratio];
}

function row(label: string, rounds: number, input: string, ...peerFlags: string[]): string[] {
  const times = inRounds(rounds, {
    ours: () => ours(input),
    peer: () => peer(input, ...peerFlags),
  });
  return cells(label, times.ours.seconds, times.peer.seconds);
}

function yamlFile(name: string, content: object): string {
  const file = join(tempFolder(), name);
  writeFileSync(file, dump(content, { noRefs: true }));
  return file;
}

/** Record types that refer to each other through `prefix`. */
function records(count: number, prefix: string): object {
  const record = (index: number) => ({
    type: 'object',
    description: `Record ${index} of the ledger.`,
    required: ['id', 'state'],
    properties: {
      id: { type: 'string', pattern: '^[a-z0-9_]+$' },
      state: { type: 'string', enum: ['open', 'closed', `held_${index}`] },
      amount: { type: 'number', minimum: 0 },
      created_at: { type: 'string', format: 'date-time' },
      tags: { type: 'array', items: { type: 'string' } },
      parent: { $ref: `${prefix}Record${Math.floor(index / 2)}` },
    },
  });
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`Record${at}`, record(at)]));
}

export function madeUpRows(): string[][] {
  const book = join(repoRoot, 'schemas/example/book.json');
  const rows = [row('one small schema; the peer makes only types', 11, book)];
  for (const count of [50, 500]) {
    const definitions = records(count, '#/definitions/');
    const schema = yamlFile('ledger.yaml', { type: 'object', definitions });
    const flags = ['--validators', '--unreachableDefinitions'];
    rows.push(row(`YAML, ${count} definitions`, 3, schema, ...flags));
    const api = yamlFile('ledger.yaml', {
      openapi: '3.1.0',
      info: { title: 'Ledger', version: '1' },
      paths: {},
      components: { schemas: records(count, '#/components/schemas/') },
    });
    rows.push(row(`OpenAPI in YAML, ${count} components`, 3, api, '--validators'));
  }
  return rows;
}

/** The schemas of the store's sample that both can generate, one at a time and then together. */
export function storeRows(store: string): string[][] {
  const together = join(tempFolder(), 'schemas');
  mkdirSync(together);
  const total = { count: 0, ours: 0, peer: 0 };
  for (const name of JSON.parse(readFileSync(join(store, 'sample.json'), 'utf8')) as string[]) {
    const file = join(store, 'schemas', `${name}.json`);
    // The peer would fetch from the network what a schema refers to.
    if (/"\$ref"\s*:\s*"[^#]/.test(readFileSync(file, 'utf8'))) continue;
    try {
      const { seconds } = peer(file, '--validators');
      total.ours += ours(file).seconds;
      total.peer += seconds;
      total.count++;
      cpSync(file, join(together, `${name}.json`));
    } catch (error) {
      console.error(`Left out: ${String(error).split('\n', 2).join(' ').slice(0, 300)}`);
    }
  }
  return [
    cells(`${total.count} SchemaStore schemas, a run for each`, total.ours, total.peer),
    row('the same, in one run', 3, together, '--validators'),
  ];
}
