import { memoize, reachable, reversed } from '../../model/collections.js';
import { alwaysApplied, children, mapChildren } from '../../model/graph.js';
import { subschemaName } from '../../model/names.js';
import type { ApiModel } from '../../model/operations.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';
import type { Builder } from '../build/builder.js';

/**
 * A `readOnly` field is required only in replies, and a `writeOnly` one only in requests. Where
 * that changes a schema, the operations get a copy of it: `PetInput` or `PetOutput`.
 */
export function applyDirections({ document, operations }: ApiModel, builder: Builder): void {
  const requests = operations.map(({ request }) => request);
  const replies = operations.flatMap(({ response, error }) =>
    error ? [response, error] : response,
  );
  direct(requests, 'readOnly', document, builder);
  direct(replies, 'writeOnly', document, builder);
}

/** What always applies with a schema, unless the value is null: `nullable` makes a union of two. */
function applied(node: SchemaNode): SchemaNode[] {
  const arms = (node.anyOf ?? node.oneOf ?? []).filter(({ types }) => types?.join() !== 'null');
  return arms.length === 1 ? [...alwaysApplied(node), ...arms] : alwaysApplied(node);
}

function partsOf(node: SchemaNode): SchemaNode[] {
  return [...reachable([node], applied)];
}

function direct(
  roots: SchemaNode[],
  mark: 'readOnly' | 'writeOnly',
  document: SchemaDocument,
  { locations, shared }: Builder,
): void {
  if (![...locations.keys()].some((node) => node[mark])) return;
  const markedIn = (node: SchemaNode) =>
    partsOf(node).flatMap(({ properties = [] }) =>
      [...properties].flatMap(([key, field]) => (partsOf(field).some((it) => it[mark]) ? key : [])),
    );
  const requiredOf = (node: SchemaNode, keys: string[]) =>
    keys.filter((key) => partsOf(node).some(({ required }) => required?.includes(key)));
  const nodes = [...reachable(roots, children)];
  const changed = nodes.filter((node) => requiredOf(node, markedIn(node)).length > 0);
  const changing = reachable(changed, reversed(nodes, children));

  const copiesOf = memoize((_node: SchemaNode) => new Map<string, SchemaNode>());
  const pending = roots.map((root): [SchemaNode, string[]] => [root, []]);
  /** `outer` are the keys that are marked by the schemas which apply together with this one. */
  const copyOf = (node: SchemaNode, outer: string[]): SchemaNode => {
    const freed = requiredOf(node, [...new Set([...outer, ...markedIn(node)])]).sort();
    if (freed.length === 0 && !changing.has(node)) return node;
    const known = copiesOf(node);
    const copy = known.get(freed.join()) ?? { ...node, document };
    if (known.has(freed.join())) return copy;
    known.set(freed.join(), copy);
    if (shared.has(node) || node === node.document.root) {
      const name =
        node.pointer === ''
          ? node.document.name
          : subschemaName({ ...node, file: node.document.path }, new Set(), true);
      shared.add(Object.assign(copy, { name: name + (mark === 'readOnly' ? 'Input' : 'Output') }));
    }
    pending.push([copy, freed]);
    return copy;
  };
  for (const [node, freed] of pending) {
    const together = new Set(applied(node));
    const required = node.required?.filter((key) => !freed.includes(key));
    if (required) node.required = required.length > 0 ? required : undefined;
    Object.assign(
      node,
      mapChildren(node, (child) => copyOf(child, together.has(child) ? freed : [])),
    );
  }
}
