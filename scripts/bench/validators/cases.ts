import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { AnySchemaObject } from 'ajv';
import type { Validator } from '../../../generator/emit/validators/in-process.js';
import { readJsonFile } from '../../../generator/load/files/json-file.js';
import { loadModel } from '../../../generator/load/index.js';
import { examplesOf, storeUrls } from '../../conformance/schemastore/examples.js';
import { peerValidator } from '../../conformance/schemastore/peers.js';
import { ajvFor } from '../../validators/ajv.js';
import { importEmitted } from '../../validators/emitted.js';
import type { Release, Sample } from '../../validators/samples.js';
import { ataCheck, typeBoxCheck, type Test } from './peers.js';

/** A value, and each contender's check of it: ours, Ajv's, and then TypeBox's and ata's. */
export interface Case {
  data: unknown;
  tests: Test[];
}

/** The cases to which every contender gives this verdict. */
export function agreed(cases: Case[], isValid: boolean): Case[] {
  return cases.filter(({ data, tests }) => tests.every((test) => test(data) === isValid));
}

/** Turns samples of a release's tools into cases, for verdicts or for all issues. */
export async function releaseCases({ model, schemas }: Release) {
  const documents = model.tools.flatMap(({ request, response }) => [request, response]);
  const emitted = await importEmitted(documents);
  const byId = Object.fromEntries([...schemas.values()].map((each) => [each.$id ?? '', each]));
  const casesOf = (testsOf: (path: string, ours: Validator) => Test[]) => {
    const made = new Map<string, Test[]>();
    return (samples: Sample[]): Case[] =>
      samples.flatMap(({ schema, data }) => {
        const ours = emitted.get(schema);
        if (!ours) return [];
        const tests = made.get(schema) ?? testsOf(schema, ours);
        made.set(schema, tests);
        return { data, tests };
      });
  };
  const [ajv, ajvAllErrors] = [ajvFor(schemas), ajvFor(schemas, { allErrors: true })];
  return {
    verdicts: casesOf((path, { is }) => {
      const schema = schemas.get(path);
      return [is, ajv(path), typeBoxCheck(schema, byId), ataCheck(schema, byId)];
    }),
    issues: casesOf((path, { validate }) => {
      return [(value) => validate(value).length === 0, ajvAllErrors(path)];
    }),
  };
}

/** The valid examples of the store's sample, for the schemas that every contender can compile. */
export async function storeCases(store: string): Promise<Case[]> {
  const cases: Case[] = [];
  for (const name of JSON.parse(readFileSync(join(store, 'sample.json'), 'utf8')) as string[]) {
    if (!existsSync(join(store, 'test', name))) continue;
    try {
      const tests = await storeTests(join(store, 'schemas'), name);
      const examples = examplesOf(store, name).filter(({ isValid }) => isValid);
      cases.push(
        ...agreed(
          examples.map(({ value }) => ({ data: value, tests })),
          true,
        ),
      );
    } catch (error) {
      console.error(`Left out: ${name}: ${String(error).slice(0, 80)}`);
    }
  }
  return cases;
}

async function storeTests(folder: string, name: string): Promise<Test[]> {
  const file = join(folder, `${name}.json`);
  const remotes = Object.fromEntries(storeUrls.map((url) => [url, folder]));
  const { model, extraInputs } = loadModel(file, { remotes, descriptions: false });
  const roots = model.documents.filter(({ path }) => path === basename(file));
  const [ours] = (await importEmitted(roots)).values();
  if (!ours) throw new Error('It gave no validator.');
  const context: Record<string, AnySchemaObject> = {};
  for (const path of extraInputs) {
    for (const url of storeUrls) context[url + basename(path)] = readJsonFile(path) as object;
  }
  const ajv = await peerValidator(folder, name);
  const schema = readJsonFile(file);
  return [ours.is, ajv, typeBoxCheck(schema, context), ataCheck(schema, context)];
}
