/** What is remembered for a key is freed with it. */
export function memoize<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = make(key)));
    return value;
  };
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** The roots and all that they lead to, the nearest first. */
export function reachable<Item>(roots: Iterable<Item>, next: (item: Item) => Iterable<Item>) {
  const found = new Set(roots);
  for (const item of found) for (const each of next(item)) found.add(each);
  return found;
}

/** Turns the links that leave these items around. */
export function reversed<Item>(items: Iterable<Item>, next: (item: Item) => Iterable<Item>) {
  const sources = new Map<Item, Item[]>();
  for (const item of items) for (const each of next(item)) append(sources, each, item);
  return (item: Item): Item[] => sources.get(item) ?? [];
}
