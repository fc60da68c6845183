import { append, reachable, reversed } from '../../model/collections.js';
import { children } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import type { Diagnostics, Flaw } from '../files/diagnostics.js';
import type { Builder } from './builder.js';

/** Leaves out each definition that has a flaw, or reaches one, if no file's root schema uses it. */
export function dropFlawedDefinitions(builder: Builder, diagnostics: Diagnostics): void {
  if (diagnostics.flaws.size === 0) return;
  const roots = Array.from(builder.documents.values(), ({ root }) => root);
  const used = reachable(roots, children);

  const dropped = new Set<SchemaNode>();
  const ownersOf = ownerFinder(builder);
  for (const flaw of diagnostics.flaws) {
    const owners = ownersOf(flaw);
    if (owners.length === 0 || owners.some((owner) => used.has(owner))) continue;
    for (const owner of owners) dropped.add(owner);
    diagnostics.excuse(
      flaw,
      'No root schema uses this definition, so it is left out, with those that refer to it.',
    );
  }

  for (const node of reachable(dropped, reversed(builder.locations.keys(), children))) {
    builder.shared.delete(node);
    builder.locations.delete(node);
  }
}

/** Makes the function that finds the nodes of the innermost schema around a flaw. */
function ownerFinder({ locations }: Builder): (flaw: Flaw) => SchemaNode[] {
  const byPlace = new Map<string, SchemaNode[]>();
  for (const [node, { file, pointer }] of locations)
    append(byPlace, `${file.path}#${pointer}`, node);
  return ({ file, pointer }) => {
    for (const segments = pointer.split('/'); segments.length > 0; segments.pop()) {
      const owners = byPlace.get(`${file.path}#${segments.join('/')}`);
      if (owners) return owners;
    }
    return [];
  };
}
