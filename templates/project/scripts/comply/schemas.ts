import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Runner } from './runner.js';

const CONTROLLER_REPLY = 'compliance/comply-test-controller-response.json';

/**
 * The SDK's npm package leaves out the schema of the test controller's reply, and then fails each
 * step that checks one, with `no_schema_registered`. It does ship that schema in Zod form. This
 * gives the arguments that point the runner at a copy of its tree with the gap filled from there.
 */
export function schemaArguments({ folder, version }: Runner, scratch: string): string[] {
  const trees = join(folder, 'dist/lib/schemas-data');
  const release = version.includes('-') ? version : version.replace(/\.\d+$/, '');
  const tree = join(trees, release);
  if (!existsSync(tree) || existsSync(join(tree, CONTROLLER_REPLY))) return [];

  const require = createRequire(join(folder, 'package.json'));
  const zod = require('zod') as { toJSONSchema(schema: unknown, options: object): object };
  const schemas = require('./dist/lib/types/schemas.generated.js') as Record<string, unknown>;
  const schema = zod.toJSONSchema(schemas.ComplyTestControllerResponseSchema, {
    target: 'draft-7',
    io: 'input',
  });

  const copy = join(scratch, 'schemas');
  const path = join(copy, CONTROLLER_REPLY);
  cpSync(tree, copy, { recursive: true });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    JSON.stringify({ ...schema, $id: `/schemas/${version}/${CONTROLLER_REPLY}` }),
  );
  return ['--schema-root', copy];
}
