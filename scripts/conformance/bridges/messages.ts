import { declaringSchemas } from '../../../generator/model/analysis/declared.js';
import { isAnything } from '../../../generator/model/graph.js';
import type { SchemaNode } from '../../../generator/model/types.js';
import { derive, serialOf } from '../../../generator/sample/atoms.js';
import { withField, withItem } from '../../../generator/sample/goals.js';
import { Search } from '../../../generator/sample/search.js';
import type { Json } from '../../../runtime/json.js';

type Pick = <Item>(items: readonly Item[]) => Item;

const maxDepth = 12;
const effort = 600;

/** Valid values of a schema. Each reaches down a few random ways, through any arm or branch. */
export function* randomValues(root: SchemaNode, count: number, pick: Pick): Generator<Json> {
  const search = new Search(serialOf);
  for (let tries = 0, made = 0; made < count && tries < count * 4; tries++) {
    const goals = Array.from({ length: pick([1, 2, 3]) }, () => wayInto(root, pick, 0));
    const outcome = search.solve([root, ...goals], effort);
    if (typeof outcome === 'string') continue;
    made++;
    yield JSON.parse(JSON.stringify(outcome.value)) as Json;
  }
}

/** A schema that asks for one place within `node` to be filled. */
function wayInto(node: SchemaNode, pick: Pick, depth: number): SchemaNode {
  const ways: (() => SchemaNode)[] = [];
  for (const part of depth < maxDepth ? declaringSchemas([node]) : []) {
    const add = (way: () => SchemaNode, weight = 1) => {
      for (let left = weight; left > 0; left--)
        ways.push(() => derive(part, { allOf: [part, way()] }));
    };
    const into = (inner: SchemaNode) => wayInto(inner, pick, depth + 1);
    for (const [key, field] of part.properties ?? []) {
      // Most of a message lies below its lists.
      if (!field.never) add(() => withField(key, into(field)), field.items ? 6 : 1);
    }
    const { items, additionalProperties, patternProperties, enum: values, types } = part;
    if (items) add(() => withItem(0, into(items)));
    for (const entry of [
      additionalProperties,
      ...(patternProperties ?? []).map((it) => it.schema),
    ]) {
      if (entry && !entry.never && !isAnything(entry)) add(() => withField('entry', into(entry)));
    }
    if (values?.length) add(() => derive(part, { enum: [pick(values)] }));
    else if (types && types.length > 1) add(() => derive(part, { types: [pick(types)] }));
  }
  return ways.length > 0 ? pick(ways)() : node;
}
