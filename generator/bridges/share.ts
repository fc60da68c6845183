import type { Fingerprints } from '../compare/fingerprint.js';
import { digest } from '../digest.js';
import type { Model, SchemaDocument } from '../model/types.js';

/**
 * Gives an earlier release's documents their modules. One that says the same as a document that is
 * already emitted takes that one's. Returns the others, which go below `folder`.
 */
export function shareDocuments(
  model: Model,
  folder: string,
  emitted: readonly SchemaDocument[],
  prints: Fingerprints,
): SchemaDocument[] {
  const byPath = new Map<string, SchemaDocument[]>();
  for (const each of emitted) byPath.set(each.path, [...(byPath.get(each.path) ?? []), each]);
  const covers = (other: SchemaDocument, { named }: SchemaDocument) =>
    named.every((node) =>
      other.named.some((it) => it.name === node.name && prints.of(it) === prints.of(node)),
    );
  return model.documents.filter((document) => {
    const twin = byPath.get(document.path)?.find((other) => covers(other, document));
    document.module = twin?.module ?? `${folder}/${document.module}`;
    // Those that import it must be made anew when it moves.
    document.digest = digest(document.digest + document.module);
    return !twin;
  });
}
