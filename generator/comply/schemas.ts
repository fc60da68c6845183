import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '../sync/temporary.js';
import type { Runner } from './runner.js';

const controllerReply = 'compliance/comply-test-controller-response.json';

/**
 * The SDK's npm package leaves out the schema of the test controller's reply, and then fails each
 * step that checks one, with `no_schema_registered`. It does ship that schema in Zod form. This
 * gives a copy of its tree with the gap filled from there, or nothing if there is no gap.
 */
export function completedSchemas({ folder, require }: Runner, release: string): string | undefined {
  const name = release.includes('-') ? release : release.replace(/\.\d+$/, '');
  const tree = join(folder, 'dist/lib/schemas-data', name);
  if (!existsSync(tree) || existsSync(join(tree, controllerReply))) return undefined;

  const zod = require('zod') as { toJSONSchema(schema: unknown, options: object): object };
  const schemas = require('./dist/lib/types/schemas.generated.js') as Record<string, unknown>;
  const schema = zod.toJSONSchema(schemas['ComplyTestControllerResponseSchema'], {
    target: 'draft-7',
    io: 'input',
  });

  const copy = temporaryFolder();
  const path = join(copy, controllerReply);
  // `mcp/` is for servers that are built on the SDK. The runner would only read it all, twice.
  cpSync(tree, copy, { recursive: true, filter: (source) => source !== join(tree, 'mcp') });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ ...schema, $id: `/schemas/${release}/${controllerReply}` }));
  return copy;
}
