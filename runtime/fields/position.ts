import { isRecord } from '../json.js';
import { plainKeys } from './names.js';
import type { Condition, Fields, ListFields, ObjectFields, Tag } from './table.js';

type Entries = Record<string, unknown>;

/** A place in a value, with its table in the form that is quickest to walk. Built on first use. */
export class Position {
  readonly arms: Arm[] = [];
  readonly #lists: ListFields[] = [];
  #items: Position[] | undefined;

  constructor(readonly fields: Fields) {
    const leaves = new Set(leavesOf(fields));
    if (leaves.has('open')) return;
    for (const leaf of leaves) {
      if (leaf === 'open') continue;
      if ('items' in leaf) this.#lists.push(leaf);
      else this.arms.push(new Arm(leaf));
    }
  }

  get holdsLists(): boolean {
    return this.#lists.length > 0;
  }

  item(index: number): Position {
    this.#items ??= this.#itemPositions();
    return this.#items[Math.min(index, this.#items.length - 1)] ?? UNCHECKED;
  }

  /** The arms that the value can be. An invalid value gets the nearest ones, never none. */
  armsFor(value: Entries): Arm[] {
    if (this.arms.length < 2) return this.arms;
    let nearest: Arm[] = [];
    let best = 0;
    for (const arm of this.arms) {
      const likeness = arm.likeness(value);
      if (likeness > best) [nearest, best] = [[arm], likeness];
      else if (likeness === best && best > 0) nearest.push(arm);
    }
    return best > 0 ? nearest : this.arms;
  }

  /** One for each tuple slot, then one for the rest. */
  #itemPositions(): Position[] {
    const slots = Math.max(...this.#lists.map((list) => list.prefix?.length ?? 0));
    return Array.from({ length: slots + 1 }, (_, index) => {
      const held = this.#lists.map((list) => list.prefix?.[index] ?? list.items);
      return positionOf(held.length === 1 ? (held[0] ?? held) : held);
    });
  }
}

export class Arm {
  readonly #known = new Map<string, Position>();
  readonly #lastKeys: string[] = [];
  readonly #lastFields: (Position | undefined)[] = [];
  readonly #plainKeys: string[];
  readonly #patterns: [RegExp, Fields][];

  constructor(private readonly table: ObjectFields) {
    const { plain = [] } = table;
    this.#plainKeys = plainKeys(plain);
    this.#patterns = (table.patterns ?? []).map(({ source, flags, holds }) => [
      new RegExp(source, flags),
      holds,
    ]);
    for (const key of this.#plainKeys) this.#known.set(key, UNCHECKED);
  }

  get keys(): string[] {
    return [...this.#plainKeys, ...Object.keys(this.table.nested ?? {})];
  }

  /** Where the key leads, or `undefined` if it is not declared. */
  field(key: string): Position | undefined {
    return this.#known.get(key) ?? this.#lookUp(key);
  }

  /** The same for an object's nth key. Objects of one kind mostly list their keys in one order. */
  fieldAt(index: number, key: string): Position | undefined {
    if (this.#lastKeys[index] === key) return this.#lastFields[index];
    const position = this.field(key);
    if (index <= this.#lastKeys.length && this.#known.has(key)) {
      this.#lastKeys[index] = key;
      this.#lastFields[index] = position;
    }
    return position;
  }

  /** 2 if the value meets a condition, 1 if only its tags do, else 0. */
  likeness(value: Entries): number {
    let best = 0;
    for (const condition of this.table.when ?? [{}]) {
      if (!hasTags(value, condition)) continue;
      if (hasKeys(value, condition)) return 2;
      best = 1;
    }
    return best;
  }

  #lookUp(key: string): Position | undefined {
    const { nested, others, lenient } = this.table;
    if (nested && Object.hasOwn(nested, key)) {
      const position = positionOf(nested[key] ?? 'open');
      this.#known.set(key, position);
      return position;
    }
    let matched: Position | undefined;
    for (const [pattern, fields] of this.#patterns) {
      if (!pattern.test(key)) continue;
      // Two patterns both apply, so neither one's table lists all that is declared.
      if (matched) return positionOf('open');
      matched = positionOf(fields);
    }
    return matched ?? (lenient ? TOLERATED : others && positionOf(others));
  }
}

/** Whether the key would be serialised. */
export function has(value: Entries, key: string): boolean {
  return value[key] !== undefined && Object.hasOwn(value, key);
}

function hasTags(value: Entries, { tags, unless }: Condition): boolean {
  for (const key in tags) {
    if (!tags[key]?.includes(value[key] as Tag) && has(value, key)) return false;
  }
  return !unless?.some(({ path, values }) =>
    values.includes(path.reduce<unknown>(fieldAt, value) as Tag),
  );
}

function fieldAt(value: unknown, key: string): unknown {
  return isRecord(value) && has(value, key) ? value[key] : undefined;
}

function hasKeys(value: Entries, { required, forbidden }: Condition): boolean {
  if (required) for (const key of required) if (!has(value, key)) return false;
  if (forbidden) for (const key of forbidden) if (has(value, key)) return false;
  return true;
}

function leavesOf(fields: Fields): ('open' | ObjectFields | ListFields)[] {
  if (typeof fields === 'function') return leavesOf(fields());
  return Array.isArray(fields) ? fields.flatMap(leavesOf) : [fields];
}

const UNCHECKED = new Position([]);
const OPEN = new Position('open');
/** Where a key leads that an open object does not declare. */
export const TOLERATED = new Position('open');
const positions = new WeakMap<Exclude<Fields, 'open'>, Position>();
const unions = new WeakMap<Position, WeakMap<Position, Position>>();

export function positionOf(fields: Fields): Position {
  if (fields === 'open') return OPEN;
  let position = positions.get(fields);
  if (!position) positions.set(fields, (position = new Position(fields)));
  return position;
}

/** Where a key leads when the value can be any of several arms. */
export function fieldOfAny(arms: Arm[], key: string): Position | undefined {
  let found: Position | undefined;
  for (const arm of arms) {
    const position = arm.field(key);
    if (position) found = found ? either(found, position) : position;
  }
  return found;
}

function either(first: Position, second: Position): Position {
  if (first === second || second === UNCHECKED) return first;
  if (first === UNCHECKED) return second;
  let bySecond = unions.get(first);
  if (!bySecond) unions.set(first, (bySecond = new WeakMap()));
  let union = bySecond.get(second);
  if (!union) bySecond.set(second, (union = new Position([first.fields, second.fields])));
  return union;
}
