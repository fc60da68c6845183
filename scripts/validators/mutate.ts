import type { Json, JsonObject } from '../../runtime/json.js';

/** Mulberry32: the same seed gives the same mutations everywhere. */
export function seeded(seed: number): <Item>(items: readonly Item[]) => Item {
  let state = seed;
  return (items) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const index = ((mixed ^ (mixed >>> 14)) >>> 0) % items.length;
    return items[index] as (typeof items)[number];
  };
}

type Slot = { owner: JsonObject; key: string; isItem: boolean };

function slotsOf(value: Json, found: Slot[] = []): Slot[] {
  if (typeof value !== 'object' || value === null) return found;
  for (const [key, item] of Object.entries(value)) {
    found.push({ owner: value as JsonObject, key, isItem: Array.isArray(value) });
    slotsOf(item, found);
  }
  return found;
}

const oddValues: Json[] = [
  null,
  true,
  false,
  0,
  -1,
  1,
  0.5,
  101,
  1e12,
  '',
  'x',
  '😀',
  [],
  {},
  [[]],
  ['x'],
];
const oddCharacters = [...'aZ09 -.:/%_#@é'.split(''), ''];
const copy = (value: Json | undefined): Json => structuredClone(value ?? null);

/** Makes small changes to payloads. Parts of the `donors` supply fields that are plausible. */
export function mutator(seed: number, donors: readonly Json[]): (payload: Json) => Json {
  const pick = seeded(seed);
  const donated = slotsOf([...donors]).filter(({ isItem }) => !isItem);
  const namesakes = new Map<string, Slot[]>();
  for (const slot of donated)
    namesakes.set(slot.key, [...(namesakes.get(slot.key) ?? []).slice(-50), slot]);

  const nudge = (value: Json | undefined): Json => {
    if (typeof value === 'number')
      return pick([value + 1, value - 1, -value, value + 0.5, value * 1000]);
    if (Array.isArray(value))
      return pick([[...value, copy(value[0])], value.slice(1), value.toReversed()]);
    if (typeof value !== 'string') return copy(pick(oddValues));
    const at = pick([...value.split('').keys(), value.length]);
    const edited = value.slice(0, at) + pick(oddCharacters) + value.slice(at + 1);
    return pick([edited, edited, value.slice(0, at), value.toUpperCase(), value.repeat(20)]);
  };
  const changes: ((slot: Slot) => void)[] = [
    ({ owner, key }) => (owner[key] = copy(pick(oddValues))),
    ({ owner, key }) => (owner[key] = nudge(owner[key])),
    ({ owner, key }) => {
      if (Array.isArray(owner)) owner.splice(Number(key), 1);
      else delete owner[key];
    },
    ({ owner, key }) => {
      const donor = pick(namesakes.get(key) ?? donated);
      owner[key] = copy(donor.owner[donor.key]);
    },
    // A field that stands beside one of this name elsewhere: it crosses the arms of unions.
    ({ owner, key, isItem }) => {
      const donor = pick(namesakes.get(key) ?? donated).owner;
      const added = pick(Object.keys(donor));
      owner[isItem ? key : added] = copy(donor[added]);
    },
  ];
  return (payload) => {
    let root = copy(payload);
    for (let left = pick([1, 1, 1, 2, 3]); left > 0; left--) {
      const slots = slotsOf(root);
      if (slots.length > 0) pick(changes)(pick(slots));
      else root = nudge(root);
    }
    return root;
  };
}
