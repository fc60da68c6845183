import { digest } from '../digest.js';
import { settleComponents, type Graph } from '../model/analysis/components.js';
import type { SchemaDocument } from '../model/types.js';

/** For each document, a digest of it and all that it reaches. Those on one cycle share theirs. */
export function closureDigests(
  documents: readonly SchemaDocument[],
): (document: SchemaDocument) => string {
  const digests = new Map<SchemaDocument, string>();
  const graph: Graph<SchemaDocument> = {
    next: (document) => document.dependencies,
    isSettled: (document) => digests.has(document),
    settle(members) {
      const parts = members.flatMap((member) => [
        member.digest,
        ...Array.from(member.dependencies, (dependency) => digests.get(dependency) ?? ''),
      ]);
      const shared = digest(parts.sort().join());
      for (const member of members) digests.set(member, shared);
    },
  };
  for (const document of documents) settleComponents(document, graph);
  return (document) => digests.get(document) ?? document.digest;
}
