import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { AnySchemaObject } from 'ajv';
import { loadModel } from '../../generator/load/index.js';
import type { Model } from '../../generator/model/types.js';
import { isRecord, type Json } from '../../runtime/json.js';
import { officialSdkFolder } from '../peers.js';
import { rawSchemas } from './ajv.js';

export interface Sample {
  /** The path of its schema in the tree. */
  schema: string;
  data: Json;
}

export interface Release {
  model: Model;
  schemas: Map<string, AnySchemaObject>;
  /** The requests of its storyboards and the examples in its schemas. Not all are valid. */
  samples: Sample[];
}

const storyboardVersions = { '3.0': '3.0.25', '3.1': '3.1.18', '3.2.0-beta.5': '3.2.0-beta.5' };

/** An AdCP release from the official SDK's package. */
export function loadRelease(version: keyof typeof storyboardVersions): Release {
  const sdk = officialSdkFolder();
  const folder = join(sdk, 'dist/lib/schemas-data', version);
  const { model } = loadModel(folder, { descriptions: false });
  const schemas = rawSchemas(folder, model);
  const samples = [...storyboardSamples(sdk, storyboardVersions[version]), ...examples(schemas)];
  const known = samples.filter(({ schema }) => schemas.has(schema));
  // As a server would get them: straight from the parser.
  return { model, schemas, samples: JSON.parse(JSON.stringify(known)) as Sample[] };
}

function* examples(schemas: Release['schemas']): Generator<Sample> {
  for (const [schema, { examples: listed = [] }] of schemas) {
    for (const example of listed as Json[]) {
      // AdCP wraps most examples as `{ description, data }`.
      const data = isRecord(example) ? (example['data'] as Json | undefined) : undefined;
      yield { schema, data: data ?? example };
    }
  }
}

function* storyboardSamples(sdk: string, version: string): Generator<Sample> {
  const yaml = createRequire(join(sdk, 'package.json'))('yaml') as { parse(text: string): unknown };
  const folder = join(sdk, 'compliance/cache', version);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const texts = files
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  for (const text of new Set(texts)) {
    if (text.includes('sample_request:')) yield* stepSamples(yaml.parse(text));
  }
}

function* stepSamples(value: unknown): Generator<Sample> {
  if (typeof value !== 'object' || value === null) return;
  const { schema_ref: schema, sample_request: data } = value as Record<string, Json | undefined>;
  if (typeof schema === 'string' && data !== undefined) yield { schema, data };
  else for (const child of Object.values(value)) yield* stepSamples(child);
}

/** The tree that a corpus was made for: `payloads-3.1.19.jsonl` has `3.1.19` beside it. */
export function corpusTree(file: string): string {
  return join(dirname(file), /[\d.]+(?=\.jsonl$)/.exec(file)?.[0] ?? '');
}

/** Reads JSON Lines of `{ schema, data, valid }`. */
export function readCorpus(file: string): (Sample & { valid: boolean })[] {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Sample & { valid: boolean });
}
