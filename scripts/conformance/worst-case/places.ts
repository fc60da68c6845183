// Finds the places in a request's schema at which a caller chooses a size, and fills them.
import { conjuncts } from '../../../generator/model/graph.js';
import type { SchemaNode } from '../../../generator/model/types.js';
import { smallestValue } from '../../../generator/sample/index.js';
import { isRecord } from '../../../runtime/json.js';

type Step = { key: string | 0; node: SchemaNode };

export interface Place {
  /** A `wide list` has many undeclared keys in each of its items. */
  kind: 'string' | 'list' | 'wide list' | 'keys';
  path: Step[];
  /** What the schema allows. */
  most: number;
  isUrl: boolean;
}

const MAX_DEPTH = 6;
const KEYS_PER_WIDE_ITEM = 100;
/** Just under the limit on keys that differ. */
const DIFFERENT_WIDE_ITEMS = 170;
/** These name something that exists, so every copy of an item keeps them. */
const REFERENCES = ['product_id', 'pricing_option_id', 'package_id', 'media_buy_id'];

function partsOf(node: SchemaNode): SchemaNode[] {
  const always = conjuncts(node);
  const arms = always.flatMap(({ oneOf = [], anyOf = [] }) => [...oneOf, ...anyOf]);
  return [...always, ...arms.flatMap(conjuncts)];
}

export function* placesIn(node: SchemaNode, path: Step[] = []): Generator<Place> {
  const parts = partsOf(node);
  const has = (type: string) => parts.some((part) => part.types?.some((each) => each === type));
  const most = (key: 'maxLength' | 'maxItems' | 'maxProperties') =>
    Math.min(...parts.map((part) => part[key] ?? Infinity));
  const isUrl = parts.some((part) => part.format?.startsWith('uri'));
  const isFixed = parts.some((part) => part.enum ?? part.const ?? (!isUrl && part.format));
  if (has('string') && !isFixed) yield { kind: 'string', path, most: most('maxLength'), isUrl };
  if (has('array')) yield { kind: 'list', path, most: most('maxItems'), isUrl };
  const holdsObjects = parts.some(
    ({ items }) => items && partsOf(items).some((part) => part.properties?.size),
  );
  if (holdsObjects) yield { kind: 'wide list', path, most: most('maxItems'), isUrl };
  if (has('object') && !parts.some((part) => part.additionalProperties?.never)) {
    yield { kind: 'keys', path, most: most('maxProperties'), isUrl };
  }
  if (path.length >= MAX_DEPTH) return;

  const children = new Map<string | 0, SchemaNode>();
  for (const part of parts.toReversed()) {
    for (const [key, child] of part.properties ?? []) children.set(key, child);
    if (part.items) children.set(0, part.items);
  }
  for (const [key, child] of children) yield* placesIn(child, [...path, { key, node: child }]);
}

export function nameOf({ kind, path }: Place): string {
  return `${kind} at /${path.map((step) => step.key).join('/')}`;
}

/** A copy of the request with this many characters, items or keys at the place. */
export function inflate(request: object, place: Place, size: number): object {
  const fill = (value: unknown, depth: number): unknown => {
    const step = place.path[depth];
    if (!step) return grown(value, place, size);
    const old =
      (value as Record<string | 0, unknown> | undefined)?.[step.key] ?? smallestValue(step.node);
    const filled = fill(old, depth + 1);
    if (step.key !== 0) return { ...(value as object), [step.key]: filled };
    return [filled, ...(Array.isArray(value) ? value.slice(1) : [])];
  };
  return fill(request, 0) as object;
}

function grown(value: unknown, { kind, path, isUrl }: Place, size: number): unknown {
  if (kind === 'string') {
    const start = typeof value === 'string' ? value : '';
    return (isUrl ? `${start || 'https://example.com'}/` : start).padEnd(size, 'a');
  }
  if (kind === 'keys') return withKeys(value, 0, size);
  const items = partsOf(path.at(-1)!.node).find((part) => part.items)?.items;
  const first: unknown =
    (Array.isArray(value) ? value[0] : undefined) ?? (items && smallestValue(items));
  const isFree =
    items !== undefined && !partsOf(items).some((part) => part.enum ?? part.pattern ?? part.format);
  const list = Array.from({ length: size }, (_, index) => variant(first, index, isFree));
  if (kind === 'list') return list;
  return list.map((item, index) =>
    withKeys(item, (index % DIFFERENT_WIDE_ITEMS) * KEYS_PER_WIDE_ITEM, KEYS_PER_WIDE_ITEM),
  );
}

function withKeys(value: unknown, from: number, count: number): object {
  const extra = Array.from({ length: count }, (_, index) => [`k${from + index}`, index] as const);
  return { ...Object.fromEntries(extra), ...(value as object) };
}

/** Most lists want their items to differ. */
function variant(item: unknown, index: number, isFree: boolean): unknown {
  if (index === 0) return item;
  if (typeof item === 'string') return isFree ? `${item}${index}` : item;
  if (!isRecord(item)) return item;
  const renamed = Object.entries(item).map(([key, value]) => {
    const isOwnId = (key.endsWith('_id') && !REFERENCES.includes(key)) || key === 'operator';
    return [key, isOwnId && typeof value === 'string' ? `n${index}${value}` : value] as const;
  });
  return Object.fromEntries(renamed);
}
