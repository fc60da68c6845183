import { posix } from 'node:path';
import { vocabularyOf } from '../compare/vocabulary.js';
import { declaringSchemas } from '../model/analysis/declared.js';
import { dereference } from '../model/graph.js';
import type { Model, SchemaDocument, SchemaNode } from '../model/types.js';
import { serialOf } from '../sample/atoms.js';

/** With less in common, a schema is another that has taken the place. */
const minLikeness = 0.5;

/**
 * For each file of the core's spec that has a place in the project's, the schema that stands for
 * it there. For one that was renamed or inlined, that is the most like it in the same places.
 */
export function counterparts(core: Model, project: Model): Map<string, SchemaNode> {
  const found = new Map<string, SchemaNode>();
  for (const { path } of core.documents) {
    const kept =
      project.documents.find((it) => it.path === path) ??
      (onlyNamesake(core, path) && onlyNamesake(project, path));
    if (kept) found.set(path, kept.root);
  }
  const keptRoots = new Set(found.values());
  const lost = new Set(core.documents.flatMap(({ path, root }) => (found.has(path) ? [] : root)));

  const scores = new Map<SchemaNode, number>();
  for (const [ours, theirs] of placesInBoth(core, project)) {
    for (const [index, own] of ours.entries()) {
      if (!lost.has(own)) continue;
      const familiar = declaringSchemas(theirs.filter((node) => keptRoots.has(node)));
      // A schema has the same words as one that only wraps it, so their order decides.
      const [best] = theirs
        .map((node, at) => ({ node, likeness: likenessOf(own, node), gap: Math.abs(at - index) }))
        .filter(({ node, likeness }) => likeness >= minLikeness && !familiar.includes(node))
        .sort((a, b) => b.likeness - a.likeness || a.gap - b.gap);
      if (!best) continue;
      // Of the parts that a schema was split into, the one that keeps its name comes first.
      const score = best.likeness + (best.node.name?.includes(own.document.name) ? 1 : 0);
      if (score <= (scores.get(own) ?? 0)) continue;
      scores.set(own, score);
      found.set(own.document.path, best.node);
    }
  }
  return found;
}

/** The file of this one's name, in any folder, unless there are several. */
function onlyNamesake({ documents }: Model, path: string): SchemaDocument | undefined {
  const all = documents.filter((it) => posix.basename(it.path) === posix.basename(path));
  return all.length === 1 ? all[0] : undefined;
}

/** What each spec says of one value, for every value that a message holds in both. */
function* placesInBoth(core: Model, project: Model): Generator<[SchemaNode[], SchemaNode[]]> {
  const places = project.tools.flatMap((own) => {
    const tool = core.tools.find(({ name }) => name === own.name);
    return tool
      ? (['request', 'response'] as const).map((it) => [[tool[it].root], [own[it].root]])
      : [];
  });
  const seen = new Set<string>();
  for (const [ours = [], theirs = []] of places) {
    if (ours.length === 0 || theirs.length === 0) continue;
    const [before, after] = [partsOf(ours), partsOf(theirs)];
    const identity = [before, after].map((nodes) => nodes.map(serialOf).join()).join(' ');
    if (seen.has(identity)) continue;
    seen.add(identity);
    yield [before, after];
    places.push([before, after].map((nodes) => nodes.flatMap(({ items }) => items ?? [])));
    for (const [key, schemas] of vocabularyOf(ours).fields)
      places.push([schemas, vocabularyOf(theirs).schemasOf(key)]);
  }
}

function partsOf(nodes: SchemaNode[]): SchemaNode[] {
  return [...new Set(declaringSchemas(nodes).map(dereference))];
}

/** The share of their fields and values that both have. */
function likenessOf(one: SchemaNode, other: SchemaNode): number {
  const [first, second] = [wordsOf(one), wordsOf(other)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared / Math.max(1, first.size + second.size - shared);
}

function wordsOf(schema: SchemaNode): Set<unknown> {
  const values = declaringSchemas([schema]).flatMap((it) => it.enum ?? it.const?.value ?? []);
  return new Set([...vocabularyOf([schema]).fields.keys(), ...values]);
}
