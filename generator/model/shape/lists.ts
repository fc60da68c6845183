import { domainOf } from './domain.js';
import {
  all,
  any,
  ANYTHING,
  both,
  evaluator,
  type Leaf,
  looselyAny,
  type Term,
  termOf,
} from './terms.js';

export interface ListShape {
  prefix: Term[];
  items: Term;
  /** How many of the prefix's slots must be filled. */
  minItems: number;
}

/** Past this many, the arms of a union of arrays become one array of a union. */
const MAX_LISTS = 16;

const ANY_LIST: ListShape = { prefix: [], items: ANYTHING, minItems: 0 };

function listsOfLeaf(leaf: Leaf): ListShape[] {
  if (!domainOf(leaf).kinds.includes('array')) return [];
  if (leaf.kind !== 'holds') return [ANY_LIST];
  const { node, role } = leaf;
  const prefix = (node.prefixItems ?? []).map((slot) => termOf(slot, role));
  const isAlone = !(node.ref ?? node.allOf ?? node.anyOf ?? node.oneOf ?? node.conditional);
  const unevaluated = isAlone && !node.containsEvaluates ? node.unevaluatedItems : undefined;
  const rest = node.items ?? unevaluated;
  // Only some items match `contains`, but those may have the fields that it declares.
  const contained = node.contains && role !== 'test' && termOf(node.contains, 'refine');
  const some = contained ? any([contained, ANYTHING]) : ANYTHING;
  const isFull = prefix.length > 0 && (node.maxItems ?? Infinity) <= prefix.length;
  return [
    {
      prefix: prefix.map((slot) => both(slot, some)),
      items: isFull ? any([]) : both(rest ? termOf(rest, role) : ANYTHING, some),
      minItems: node.minItems ?? 0,
    },
  ];
}

function combine(lists: ListShape[], join: typeof all, pick: typeof Math.max): ListShape {
  const slots = Math.max(...lists.map(({ prefix }) => prefix.length));
  return {
    prefix: Array.from({ length: slots }, (_, slot) => {
      return join(lists.map(({ prefix, items }) => prefix[slot] ?? items));
    }),
    items: join(lists.map(({ items }) => items)),
    minItems: pick(...lists.map(({ minItems }) => minItems)),
  };
}

function bounded(lists: ListShape[]): ListShape[] {
  const distinct = [...new Map(lists.map((list) => [listKey(list), list])).values()];
  return distinct.length > MAX_LISTS ? [combine(distinct, looselyAny, Math.min)] : distinct;
}

function multiply(lists: ListShape[], choice: ListShape[]): ListShape[] {
  return bounded(lists.flatMap((a) => choice.map((b) => combine([a, b], all, Math.max))));
}

/** Equal for lists that have the same type. */
export function listKey({ prefix, items, minItems }: ListShape): string {
  return `[${prefix.map(({ id }) => id).join()};${items.id};${Math.min(minItems, prefix.length)}]`;
}

/** The kinds of array that a formula accepts. */
export const listsOf = evaluator<ListShape[]>({
  leaf: listsOfLeaf,
  all: (choices) => (choices.length > 0 ? choices.reduce(multiply) : [ANY_LIST]),
  any: (choices) => bounded(choices.flat()),
});
