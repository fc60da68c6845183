// Writes agents/spec/types: the wire types that the core is compiled against.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { emit } from '../generator/emit/index.js';
import { layout } from '../generator/emit/layout.js';
import { loadModel } from '../generator/load/index.js';
import { repoRoot, sdkTree } from './peers.js';

const folder = join(repoRoot, 'agents/spec');
const named = readFileSync(join(folder, 'tools.ts'), 'utf8').matchAll(/'(\w+)'/g);
const tools = Array.from(named, (match) => match[1]!);
const { model } = loadModel(sdkTree('3.2.0-beta.5'), { tools, descriptions: false });
const { files } = await emit(model, { handlersPath: '.', outPath: '.' });

const types = model.documents.map((document) => layout.types(document));
const declared = (path: string, name: string) => {
  const text = files.get(path)!;
  const imports = text.match(/^import type [^;]+ from '\.\/types\/.+\n/gm) ?? [];
  const body = text.slice(text.indexOf(name));
  return `${imports.join('').replaceAll('./types/', './')}${body}`;
};
const codes = [...model.adcp!.errorCodes.keys()].map((code) => `\n  | '${code}'`).join('');
const output = new Map(types.map((path) => [path, files.get(path)!]));
// A name that two files have belongs to the schema of that name, or else to the first file.
const owners = new Map(
  model.documents.map((document) => [document.name, layout.types(document)] as const).reverse(),
);
const exported = types.map((path) => {
  const all = files.get(path)!.matchAll(/^export (?:type|interface) (\w+)/gm);
  const names = Array.from(all, (match) => match[1]!).filter((name) => {
    if (!owners.has(name)) owners.set(name, path);
    return owners.get(name) === path;
  });
  return `export type { ${names.join(', ')} } from '${path.replace(/^types(.+)ts$/, '.$1js')}';\n`;
});
output.set('types/index.ts', exported.join(''));
// Nothing imports this file, so a project's compiler sees only its own spec's declarations.
output.set(
  'types/ambient.ts',
  `import type { AdcpReply } from 'adcp-codegen/runtime';\n${declared(layout.webhooks, 'declare module')}
type ErrorCode =${codes};

declare module 'adcp-codegen/runtime' {
  interface ErrorCodes extends Record<ErrorCode, true> {}
}
`,
);

rmSync(join(folder, 'types'), { recursive: true, force: true });
for (const [path, text] of output) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
