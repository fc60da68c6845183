import { digest } from '../digest.js';
import type { SchemaDocument } from '../model/types.js';

/**
 * For each document, a digest of it and of all that it reaches. Documents that refer to each other
 * share one, found as strongly connected components (Tarjan), so the whole takes linear time.
 */
export function closureDigests(
  documents: readonly SchemaDocument[],
): (document: SchemaDocument) => string {
  const digests = new Map<SchemaDocument, string>();
  const order = new Map<SchemaDocument, number>();
  const open: SchemaDocument[] = [];
  const path: { document: SchemaDocument; next: Iterator<SchemaDocument>; low: number }[] = [];
  const enter = (document: SchemaDocument) => {
    path.push({ document, next: document.dependencies.values(), low: order.size });
    order.set(document, order.size);
    open.push(document);
  };
  const close = (first: SchemaDocument) => {
    const members = open.splice(open.lastIndexOf(first));
    const parts = members.flatMap((member) => [
      member.digest,
      ...Array.from(member.dependencies, (dependency) => digests.get(dependency) ?? ''),
    ]);
    const shared = digest(parts.sort().join());
    for (const member of members) digests.set(member, shared);
  };

  for (const document of documents) {
    if (!order.has(document)) enter(document);
    for (let top; (top = path.at(-1));) {
      const step = top.next.next();
      if (step.done) {
        path.pop();
        const parent = path.at(-1);
        if (top.low === order.get(top.document)) close(top.document);
        else if (parent) parent.low = Math.min(parent.low, top.low);
      } else if (!order.has(step.value)) {
        enter(step.value);
      } else if (!digests.has(step.value)) {
        top.low = Math.min(top.low, order.get(step.value) ?? top.low);
      }
    }
  }
  return (document) => digests.get(document) ?? document.digest;
}
