import { digest } from '../../digest.js';
import { children } from '../../model/graph.js';
import { moduleNames, subschemaName } from '../../model/names.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';

export function byText<Item>(key: (item: Item) => string): (a: Item, b: Item) => number {
  return (a, b) => (key(a) < key(b) ? -1 : Number(key(a) > key(b)));
}

/** Gives documents their modules and dependencies, and shared nodes their names. */
export function finishDocuments(
  documents: SchemaDocument[],
  shared: ReadonlySet<SchemaNode>,
): SchemaDocument[] {
  const sorted = documents.toSorted(byText(({ path }) => path));
  const modules = moduleNames(sorted.map(({ path }) => path));
  const toName = new Map(sorted.map((document) => [document, [] as SchemaNode[]]));
  for (const node of shared) if (node !== node.document.root) toName.get(node.document)?.push(node);

  for (const [document, nodes] of toName) {
    document.module = modules.get(document.path) ?? document.module;
    document.named.push(Object.assign(document.root, { name: document.name }));
    const taken = new Set([document.name]);
    for (const node of nodes.sort(byText(({ file, pointer }) => `${file}#${pointer}`))) {
      const name = subschemaName(node, taken);
      taken.add(name);
      document.named.push(Object.assign(node, { name }));
    }
    const links = linkDependencies(document);
    // The text alone does not fix the output: others may name its parts, and links may move.
    const names = document.named.map(({ name, pointer }) => name + pointer);
    document.digest = digest(JSON.stringify([document.digest, document.module, names, links]));
  }
  return sorted;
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
