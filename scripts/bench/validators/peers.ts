import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AnySchemaObject } from 'ajv';
import { installPeers } from '../../peers.js';

export type Test = (value: unknown) => unknown;
/** The schemas that another may refer to, by URL. */
type Context = Record<string, AnySchemaObject>;

const peer = (spec: string) => createRequire(join(installPeers(spec), 'package.json'));

const typeBoxPath = peer('typebox@1.4.9').resolve('typebox/schema');
const typeBox = (await import(pathToFileURL(typeBoxPath).href)) as {
  Compile(context: Context, schema: unknown): { Check: Test };
};

const ata = peer('ata-validator@1.61.3')('ata-validator') as {
  Validator: new (schema: unknown, options: object) => { isValidObject: Test };
};

export function typeBoxCheck(schema: unknown, context: Context): Test {
  const compiled = typeBox.Compile(context, schema);
  return compiled.Check.bind(compiled);
}

export function ataCheck(schema: unknown, schemas: Context): Test {
  const validator = new ata.Validator(schema, { schemas, useDefaults: false, assertFormat: true });
  // It replaces this method as it compiles, so the method is looked up at each call.
  return (value) => validator.isValidObject(value);
}
