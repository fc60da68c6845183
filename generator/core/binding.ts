import { posix } from 'node:path';
import { Imports } from '../emit/imports.js';
import { layout } from '../emit/layout.js';
import { block, importPath, propertyKey, quote } from '../emit/source.js';
import type { Model, SchemaDocument, ToolModel } from '../model/types.js';
import type { Compared, Difference } from './differences.js';

export const corePackage = 'adcp-codegen/agents';

export interface Binding extends Compared {
  project: Model;
  core: Model;
  sources: Map<string, string>;
  words: Set<string>;
  /** How this file imports the user's decisions. */
  decisionsPath: string;
  needs: (difference: Difference) => string;
}

/** The module that hands the project's spec to the core. */
export function emitBinding(binding: Binding): string {
  const { project, core, sources, words, differences, unknownFields } = binding;
  const entries = differences.map((difference) => entryOf(difference, binding));
  const imports = new Imports(['differences']);
  const from = (path: string) => importPath('core/spec.ts', path);
  // A schema that has moved to another folder is found by its file's name.
  const inProject = ({ path }: SchemaDocument) =>
    project.documents.find((it) => it.path === path) ??
    project.documents.find((it) => posix.basename(it.path) === posix.basename(path));
  const shared = core.documents.flatMap((document) => {
    const own = inProject(document);
    return own ? { document, own } : [];
  });

  const tools = project.tools
    .filter(({ name }) => core.tools.some((it) => it.name === name))
    .map((tool) => imports.value(tool.exportName, from(layout.tool(tool))));
  const validators = shared
    .filter(({ document }) => sources.get('spec/validators.ts')?.includes(quote(document.path)))
    .map(({ document, own }) => {
      return `${quote(document.path)}: ${imports.value(`validate${own.name}`, from(layout.validators(own)))}`;
    });
  // Of two schemas with one name, the core's type is the first's.
  const types = new Map(shared.toReversed().map(({ document, own }) => [document.name, own]));
  const ownTypes = [...types]
    .filter(([name]) => words.has(name))
    .map(([name, own]) => `    ${name}: ${imports.type(own.name, from(layout.types(own)))};\n`);
  const unknown = Object.entries(unknownFields).map(
    ([tool, paths]) => `${tool}: ${list(paths, 2)}`,
  );
  const useSpec = imports.value('useSpec', `${corePackage}/bind`);
  const spec = imports.value('spec', from(layout.spec));
  const decisions = imports.default('decisions', binding.decisionsPath);

  return `${imports.toString()}
// Your rules and handlers see the core's documents with your spec's types.
declare module '${corePackage}/bind' {
  interface ProjectTypes {
${ownTypes.sort().join('')}  }
}

${useSpec}({
  spec: ${spec},
  tools: ${block('[]', tools, 1)},
  validators: ${block('{}', validators, 1)},
  unknownFields: ${block('{}', unknown, 1)},
  differences: ${block('{}', entries, 1)},
  decisions: ${decisions},
});
`;
}

function entryOf(difference: Difference, { needs }: Binding): string {
  const { name, key, level, request, response } = difference;
  const members = [
    `key: ${quote(key)}`,
    ...(request.size > 0 ? [`requests: ${list(request, 3)}`] : []),
    ...(response.size > 0 ? [`replies: ${list(response, 3)}`] : []),
    ...(level === 'blocks' ? [`needs: ${quote(needs(difference))}`] : []),
  ];
  return `${propertyKey(name)}: ${block('{}', members, 2)}`;
}

function list(texts: Iterable<string>, depth: number): string {
  const items = Array.from(texts, quote);
  return items.length === 1 ? `[${items[0]}]` : block('[]', items, depth);
}

export function emitBoundHandler({ module, exportName }: ToolModel): string {
  return `import { bind } from '${corePackage}/bind';
import handler from '${corePackage}/handlers/${module}';
import { ${exportName} } from '../../tools/${module}.js';
import '../spec.js';

export default bind(${exportName}, handler);
`;
}
