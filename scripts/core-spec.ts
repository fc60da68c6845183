// Writes agents/spec/generated: the wire as the core knows it. Its types are what the core is
// compiled against, its validators say which requests the core understands, and `generate` compares
// its schemas with a project's.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { identityOf, sightings } from '../generator/core/walk.js';
import { emit } from '../generator/emit/index.js';
import { layout } from '../generator/emit/layout.js';
import { emitValidators } from '../generator/emit/validators/index.js';
import { webhookDocuments } from '../generator/emit/webhooks.js';
import { kitTools } from '../generator/kits.js';
import { loadModel, loadModelFromFiles } from '../generator/load/index.js';
import { reachableDocuments } from '../generator/model/graph.js';
import { coreTree } from './core-spec/tree.js';
import { repoRoot, sdkTree } from './peers.js';

const folder = join(repoRoot, 'agents/spec/generated');
const named = readFileSync(join(folder, '../tools.ts'), 'utf8').matchAll(/'(\w+)'/g);
const tools = Array.from(named, (match) => match[1]!);
const tree = coreTree(sdkTree('3.2.0-beta.5'), tools);
const { model } = loadModelFromFiles(tree, { descriptions: false });
const { files } = await emit(model, { handlersPath: '.', outPath: '.' });
const imported = (path: string) => `'./${path.replace(/ts$/, 'js')}'`;

/** Each type gives way to a project's own of that name, where the project declares one. */
function typeIndex(): string {
  // A name that two files have belongs to the schema of that name, or else to the first file.
  const roots = model.documents.map((it) => [it.name, layout.types(it)] as const);
  const owners = new Map(roots.reverse());
  for (const path of model.documents.map(layout.types)) {
    for (const [, name = ''] of files.get(path)!.matchAll(/^export (?:type|interface) (\w+)/gm))
      if (!owners.has(name)) owners.set(name, path);
  }
  const lines = Array.from(owners, ([name, path]) => {
    return `export type ${name} = Own<'${name}', import(${imported(path)}).${name}>;\n`;
  });
  return `import type { Own } from '../project.js';\n\n${lines.sort().join('')}`;
}

/** Nothing imports this file, so a project's compiler sees only its own spec's declarations. */
function ambient(): string {
  const webhooks = files.get(layout.webhooks)!;
  const imports = webhooks.match(/^import type [^;]+ from '\.\/types\/.+\n/gm) ?? [];
  const codes = [...model.adcp!.errorCodes.keys()].map((code) => `\n  | '${code}'`);
  return `import type { AdcpReply } from 'adcp-codegen/runtime/internal';
${imports.join('')}${webhooks.slice(webhooks.indexOf('declare module'))}
type ErrorCode =${codes.join('')};

declare module 'adcp-codegen/runtime/internal' {
  interface ErrorCodes extends Record<ErrorCode, true> {}
}
`;
}

const served = model.tools.filter(({ name }) => tools.includes(name));

function checks(): string {
  const imports = served.map(({ request }) => {
    return `import { check${request.name} } from ${imported(layout.validators(request))};\n`;
  });
  const entries = served.map((tool) => {
    const fields = `tables.${layout.requestFieldsName(tool)}`;
    return `  ${tool.name}: { validate: validator(check${tool.request.name}), fields: ${fields} },\n`;
  });
  const replies = [
    ...model.tools.map((tool) => [tool.name, layout.fieldsName(tool)]),
    ...webhookDocuments(model).map((it) => [it.name, layout.documentFieldsName(it)]),
  ].map(([name, table]) => `  ${name}: tables.${table},\n`);
  return `import type { ToolDefinition } from 'adcp-codegen/runtime/internal';
import { validator } from ${imported(layout.support('validation'))};
import * as tables from ${imported(layout.fields)};
${imports.join('')}
type Checks = Required<Pick<ToolDefinition['request'], 'validate' | 'fields'>>;

export const requests: Record<string, Checks> = {\n${entries.join('')}};

/** By the name of a tool or a webhook. */
export const replies: Record<string, Checks['fields']> = {\n${replies.join('')}};\n`;
}

/** How an earlier tree that the core is tested on differs from the core's spec. */
function differencesFrom(version: string): string[] {
  const earlier = loadModel(sdkTree(version), { tools }).model.tools;
  const answered = earlier.filter(({ name }) =>
    kitTools({ seller: true, signals: true }).includes(name),
  );
  return [
    ...new Set(
      Array.from(
        sightings(model, answered, () => true),
        identityOf,
      ),
    ),
  ].sort();
}

const expected = { '3.1': differencesFrom('3.1'), '3.2-pre': differencesFrom('3.2.0-beta.5') };
// The first patches of 3.1 take a creative that names only a kind, and list none without a format.
expected['3.1'].push('response ListCreativesResponse.creatives[].format_id is now required');
const schemas = Object.entries(tree).map((it) => it.map((part) => JSON.stringify(part)).join(':'));
const output = new Map([
  ['schemas.json', `{\n${schemas.join(',\n')}\n}\n`],
  ['expected.json', `${JSON.stringify(expected, null, 2)}\n`],
  ['types.ts', typeIndex()],
  ['ambient.ts', ambient()],
  ['checks.ts', checks()],
  [layout.support('validation'), "export * from '../../../../runtime/validation/index.js';\n"],
]);
for (const path of [layout.fields, ...model.documents.map(layout.types)])
  output.set(path, files.get(path)!);
for (const document of reachableDocuments(served.map(({ request }) => request))) {
  const text = emitValidators(document, { hasTypes: false, checksOnly: true, rootPath: '..' });
  output.set(layout.validators(document), text);
}

rmSync(folder, { recursive: true, force: true });
for (const [path, text] of output) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
