import assert from 'node:assert/strict';
import { join } from 'node:path';
import { loadConfig } from '../../../generator/config.js';
import { diff } from '../../../generator/diff/index.js';
import { generate } from '../../../generator/generate.js';
import { readJsonFile, readText } from '../../../generator/load/files/json-file.js';
import { pascalCase } from '../../../generator/model/names.js';
import { installPeers, repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { strictestOptions, typeErrors } from '../../type-errors.js';

export function githubDocument(version: number): string {
  const folder = installPeers(`@octokit/openapi@${version}.0.0`);
  return join(folder, 'node_modules/@octokit/openapi/generated/api.github.com.json');
}

interface Operation {
  operationId: string;
  requestBody?: object;
  responses: Record<string, object>;
}

/** Read apart from the loader. By method and path, with no names in the path. */
function operationsIn(version: number): Map<string, Operation> {
  const { paths } = readJsonFile(githubDocument(version)) as unknown as {
    paths: Record<string, Record<string, Operation>>;
  };
  return new Map(
    Object.entries(paths).flatMap(([path, item]) =>
      Object.entries(item).map(
        ([method, it]) => [`${method} ${path.replaceAll(/\{.*?\}/g, '{}')}`, it] as const,
      ),
    ),
  );
}

export async function checkGithubTypes(): Promise<void> {
  const config = { ...loadConfig(tempFolder()), schemas: githubDocument(24) };
  await generate(config);
  const types = readText(join(config.out, 'types/operations.ts'));
  const declared = new Map(
    types.split(/^export (?:type|interface) /m).map((it) => [/^\w+/.exec(it)?.[0], it]),
  );
  const isJson = (part: object | undefined) =>
    JSON.stringify(part ?? {}).includes('json":{"schema"');
  const counts = { operations: 0, bodies: 0, replies: 0 };
  for (const { operationId, requestBody, responses } of operationsIn(24).values()) {
    const [request, response] = ['Request', 'Response'].map((role) =>
      declared.get(pascalCase(operationId) + role),
    );
    assert.ok(request && response, operationId);
    counts.operations++;
    if (isJson(requestBody) && ++counts.bodies) assert.match(request, /\bbody\??:(?! unknown;)/);
    const hasReply = Object.entries(responses).some(
      ([status, it]) => status[0] === '2' && isJson(it),
    );
    if (hasReply && ++counts.replies) assert.doesNotMatch(response, /^\w+ = (?:unknown|null);/);
  }
  assert.equal(
    typeErrors(config.out, repoRoot, { ...strictestOptions, types: [], lib: ['es2022', 'dom'] }),
    '',
  );
  console.log(counts);
}

export async function checkGithubDiff(): Promise<void> {
  const source = (version: number) => ({ folder: githubDocument(version), label: `v${version}` });
  const { changes } = await diff({ old: source(20), new: source(24) }, loadConfig(tempFolder()));
  const current = operationsIn(24);
  const gone = [...operationsIn(20)].flatMap(([route, it]) =>
    current.has(route) ? [] : pascalCase(it.operationId),
  );
  const listed = changes.flatMap(({ kind, name = '' }) =>
    kind === 'operation-removed' ? pascalCase(name) : [],
  );
  assert.deepEqual(listed.sort(), gone.sort());
  console.log({ removed: listed.length, changes: changes.length });
}
