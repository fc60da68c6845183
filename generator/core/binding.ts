import { Imports } from '../emit/imports.js';
import { layout } from '../emit/layout.js';
import { block, importPath, propertyKey, quote } from '../emit/source.js';
import { emitValidators } from '../emit/validators/index.js';
import type { Model, SchemaNode, ToolModel } from '../model/types.js';
import { derive } from '../sample/atoms.js';
import type { Compared, Difference } from './differences.js';

export const corePackage = 'adcp-codegen/agents';
export const inlinedModule = 'inlined';

export interface Binding extends Compared {
  project: Model;
  core: Model;
  sources: Map<string, string>;
  /** The project's schema for each of the core's files. */
  own: Map<string, SchemaNode>;
  words: Set<string>;
  /** How this file imports the user's decisions. */
  decisionsPath: string;
  needs: (difference: Difference) => string;
}

/** The module that hands the project's spec to the core. */
export function emitBinding(binding: Binding): string {
  const { project, core, own, words, differences, unknownFields } = binding;
  const entries = differences.map((difference) => entryOf(difference, binding));
  const imports = new Imports(['differences']);
  const from = (path: string) => importPath('core/spec.ts', path);

  const tools = project.tools
    .filter(({ name }) => core.tools.some((it) => it.name === name))
    .map((tool) => imports.value(tool.exportName, from(layout.tool(tool))));
  const validators = checkedSchemas(binding).map(({ path, name, node }) => {
    const validate = node.name
      ? imports.value(`validate${node.name}`, from(layout.validators(node.document)))
      : imports.value(`validate${name}`, `./${inlinedModule}.js`);
    return `${quote(path)}: ${validate}`;
  });
  // Of two schemas with one name, the core's type is the first's.
  const types = new Map(core.documents.toReversed().map(({ name, path }) => [name, own.get(path)]));
  const ownTypes = [...types].flatMap(([name, node]) => {
    if (!node?.name || !words.has(name)) return [];
    return `    ${name}: ${imports.type(node.name, from(layout.types(node.document)))};\n`;
  });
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

/** The schemas that the core checks values against outside a message. */
function checkedSchemas({ core, own, sources }: Binding) {
  return core.documents.flatMap(({ path, name }) => {
    const node = own.get(path);
    const isChecked = sources.get('spec/validators.ts')?.includes(quote(path));
    return node && isChecked ? { path, name, node } : [];
  });
}

/** Validators for those that the project's spec has inlined, and so has none for. */
export function emitInlined(binding: Binding, rootPath = '..'): string | undefined {
  const named = checkedSchemas(binding)
    .filter(({ node }) => node.name === undefined)
    .map(({ name, node }) => ({ ...derive(node, { allOf: [node] }), name }));
  const [first] = named;
  if (!first) return undefined;
  const document = { ...first.document, module: `../core/${inlinedModule}`, root: first, named };
  const checks = emitValidators(document, { hasTypes: false, checksOnly: true, rootPath });
  const entries = named.map(
    ({ name }) => `export const validate${name} = v.validator(check${name});\n`,
  );
  return `${checks}\n${entries.join('')}`;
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
