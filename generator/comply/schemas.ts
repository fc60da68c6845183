import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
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
  cpSync(tree, copy, { recursive: true, filter: (path) => !isSlowCopy(relative(tree, path)) });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ ...schema, $id: `/schemas/${release}/${controllerReply}` }));
  return copy;
}

/**
 * The runner never uses `mcp/`. For a reply it prefers the copy in `bundled/`, where every reference
 * is written out, and spends most of its time compiling those. Without one it takes the original,
 * except under `core/`.
 */
function isSlowCopy(path: string): boolean {
  const [top, folder] = path.split(sep);
  return (
    top === 'mcp' || (top === 'bundled' && folder !== 'core' && path.endsWith('-response.json'))
  );
}
