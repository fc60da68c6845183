import { append } from '../../model/collections.js';
import { InputError } from '../../problems.js';
import type { Builder } from './builder.js';
import { children, mapChildren } from '../../model/graph.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';

const maxCopies = 20_000;

/** For each dynamic anchor's name, the outermost schema that has it. */
type Scope = ReadonlyMap<string, SchemaNode>;

/**
 * Resolves dynamic references ahead of time. Where the way to a schema changes what its dynamic
 * references mean, the referring document gets its own copy of that schema.
 */
export function resolveDynamicRefs(builder: Builder): void {
  if (builder.dynamicRefs.size === 0) return;
  const sought = anchorsSought(builder);
  const originals = new Map([...sought.keys()].map((node) => [node, { ...node }]));
  const ids = new Map([...builder.locations.keys()].map((node, id) => [node, id]));
  const copies = new Map<string, SchemaNode>();
  const pending: [SchemaNode, SchemaNode, Scope][] = [];

  const enter = (node: SchemaNode, outer: Scope): Scope => {
    const own = builder.locations.get(node)?.resource.dynamicAnchors;
    const scope = new Map<string, SchemaNode>();
    for (const name of sought.get(node) ?? []) {
      const anchor = own?.get(name);
      const target = outer.get(name) ?? (anchor && builder.node(anchor));
      if (target) scope.set(name, target);
    }
    return scope;
  };
  const keyOf = (scope: Scope) => JSON.stringify([...scope].map(([k, node]) => [k, ids.get(node)]));

  const inScope = (node: SchemaNode, outer: Scope, host: SchemaDocument): SchemaNode => {
    const scope = enter(node, outer);
    if (keyOf(scope) === keyOf(enter(node, new Map()))) return node;
    const key = `${ids.get(node)} ${keyOf(scope)} ${host.path}`;
    let copy = copies.get(key);
    if (!copy) {
      if (copies.size >= maxCopies) {
        const cause = `Its dynamic references have over ${maxCopies} meanings. Use fewer anchors.`;
        throw new InputError(`${host.path}: error: ${cause}`);
      }
      copies.set(key, (copy = { ...(originals.get(node) ?? node), document: host }));
      const location = builder.locations.get(node);
      if (location) builder.locations.set(copy, location);
      if (builder.shared.has(node) || node === node.document.root) builder.shared.add(copy);
      pending.push([copy, node, scope]);
    }
    return copy;
  };

  for (const node of sought.keys()) pending.push([node, node, enter(node, new Map())]);
  for (const [target, node, scope] of pending) {
    const original = originals.get(node) ?? node;
    const anchor = builder.dynamicRefs.get(node);
    const ref = (anchor === undefined ? undefined : scope.get(anchor)) ?? original.ref;
    const mapped = mapChildren({ ...original, ref }, (child) => {
      const resolved = inScope(child, scope, target.document);
      if (resolved.document !== target.document) builder.shared.add(resolved);
      return resolved;
    });
    Object.assign(target, mapped);
  }
}

/** For each node that can lead to a dynamic reference, the anchors that those look for. */
function anchorsSought(builder: Builder): Map<SchemaNode, Set<string>> {
  const parents = new Map<SchemaNode, SchemaNode[]>();
  for (const [node, location] of builder.locations) {
    for (const child of children(node)) append(parents, child, node);
    for (const [holder, name] of builder.dynamicRefs) {
      if (location.resource.dynamicAnchors.get(name) === location) append(parents, node, holder);
    }
  }
  const sought = new Map<SchemaNode, Set<string>>();
  const pending = [...builder.dynamicRefs];
  for (const [node, name] of pending) {
    const names = sought.get(node) ?? new Set();
    if (names.has(name)) continue;
    sought.set(node, names.add(name));
    for (const parent of parents.get(node) ?? []) pending.push([parent, name]);
  }
  return sought;
}
