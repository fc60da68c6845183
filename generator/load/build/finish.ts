import { digest } from '../../digest.js';
import { children } from '../../model/graph.js';
import { moduleNames, shortNames, subschemaName } from '../../model/names.js';
import type { ModelOptions, SchemaDocument, SchemaNode } from '../../model/types.js';
import { InputError } from '../../problems.js';

export function byText<Item>(key: (item: Item) => string): (a: Item, b: Item) => number {
  return (a, b) => (key(a) < key(b) ? -1 : Number(key(a) > key(b)));
}

type Naming = Pick<ModelOptions, 'typeNames' | 'rename'>;

/** Gives documents their modules and dependencies, and shared nodes their names. */
export function finishDocuments(
  documents: SchemaDocument[],
  shared: ReadonlySet<SchemaNode>,
  options: Naming,
): SchemaDocument[] {
  const sorted = documents.toSorted(byText(({ path }) => path));
  const modules = moduleNames(sorted.map(({ path }) => path));
  const toName = new Map(sorted.map((document) => [document, [] as SchemaNode[]]));
  for (const node of shared) if (node !== node.document.root) toName.get(node.document)?.push(node);

  for (const [document, nodes] of toName) {
    document.module = modules.get(document.path) ?? document.module;
    nodes.sort(byText(({ file, pointer }) => `${file}#${pointer}`));
    const hasRoot = !document.isContainer || shared.has(document.root);
    nameNodes(document, hasRoot ? [document.root, ...nodes] : nodes, options);
    const links = linkDependencies(document);
    // The text alone does not fix the output: others may name its parts, and links may move.
    const names = document.named.map(({ name, pointer }) => name + pointer);
    document.digest = digest(JSON.stringify([document.digest, document.module, names, links]));
  }
  return sorted;
}

function nameNodes(document: SchemaDocument, nodes: SchemaNode[], { typeNames, rename }: Naming) {
  const chosen = ({ file, pointer }: SchemaNode) =>
    file === document.path ? rename[pointer ? `${file}#${pointer}` : file] : undefined;
  document.name = chosen(document.root) ?? document.name;
  const chosenNames = nodes.flatMap((node) => {
    return (node === document.root ? document.name : chosen(node)) ?? [];
  });
  const twice = chosenNames.find((name, index) => chosenNames.indexOf(name) < index);
  if (twice) {
    throw new InputError(`error: "rename" leaves two schemas of ${document.path} named ${twice}.`);
  }
  const taken = new Set(chosenNames);
  // An OpenAPI document's components are known by their own names.
  const isPlain = typeNames === 'plain' || document.isContainer;
  const short = shortNames(nodes);
  for (const node of nodes) {
    const wanted = node.name ?? short.get(node);
    const name =
      node === document.root
        ? document.name
        : (chosen(node) ??
          (wanted && !taken.has(wanted) ? wanted : subschemaName(node, taken, isPlain)));
    taken.add(name);
    document.named.push(Object.assign(node, { name }));
  }
}

function linkDependencies(document: SchemaDocument): string[] {
  const links: string[] = [];
  const nodes = new Set<SchemaNode>(document.named);
  for (const node of nodes) {
    for (const child of children(node)) {
      if (child.document === document) {
        nodes.add(child);
      } else {
        document.dependencies.add(child.document);
        links.push(`${child.document.path}#${child.pointer}`);
      }
    }
  }
  return links;
}
