import { isRecord, pointerSegment } from '../json.js';
import { passedBy } from '../validation/constants.js';
import { nearest, nearestField } from '../validation/nearest.js';
import { type Arm, fieldOfAny, has, type Position, positionOf, TOLERATED } from './position.js';
import type { FieldTable } from './table.js';

export type { FieldTable } from './table.js';

export interface UndeclaredField {
  pointer: string;
  /** The declared name that was probably meant. */
  likely?: string;
}

export interface Pruned {
  value: unknown;
  undeclared: UndeclaredField[];
  /** Keys of open objects that are nearly the name of an absent field. They stay in the value. */
  nearMisses?: UndeclaredField[];
}

const MAX_DEPTH = 1000;
/** Constants are the items of a reply's lists, and those items' fields. */
const MAX_CONSTANT_DEPTH = 2;
/** Any two shorter names are one slip apart. */
const MIN_GUESSED_LENGTH = 3;
/** Past this many undeclared names in one value, no likely name is looked for. */
const MAX_GUESSES = 200;

/**
 * Leaves out the fields that the table does not declare. Only the objects on the way to such a
 * field are copied; the input is never changed. A value that is too deep to check, as a cyclic one
 * is, comes back as `undefined`, so that nothing unchecked can be sent.
 */
export function pruneUndeclared(table: FieldTable, value: unknown): Pruned {
  if (typeof value !== 'object' || value === null) return { value, undeclared: [] };
  const walk = new Walk();
  const pruned = walk.visit(positionOf(table), value, 0);
  if (walk.isTooDeep) return { value: undefined, undeclared: [] };
  const { findings, kept } = walk;
  if (!kept) return { value: pruned, undeclared: findings };
  const undeclared = findings.filter((field) => !kept.has(field));
  return { value: pruned, undeclared, nearMisses: [...kept] };
}

/** What `pruneUndeclared` leaves. Faster, where a value may have thousands of fields to name. */
export function withoutUndeclared(table: FieldTable, value: object): unknown {
  const walk = new Walk();
  walk.namesFindings = false;
  const pruned = walk.visit(positionOf(table), value, 0);
  return walk.isTooDeep ? undefined : pruned;
}

/** The first few keys that are nearly the name of an absent field, whether objects are open or not. */
export function findNearMisses(table: FieldTable, value: unknown): UndeclaredField[] {
  if (typeof value !== 'object' || value === null) return [];
  const walk = new Walk(MAX_GUESSES);
  walk.visit(positionOf(table), value, 0);
  return walk.findings.filter(({ likely }) => likely !== undefined);
}

const unnamed: UndeclaredField = { pointer: '' };

class Walk {
  readonly findings: UndeclaredField[] = [];
  /** The findings that are only near misses. */
  kept: Set<UndeclaredField> | undefined;
  isTooDeep = false;
  namesFindings = true;
  #guessCount = 0;
  /** A list repeats one mistake in every item, and finding the nearest name is the slow part. */
  #guesses: Map<Arm | undefined, Map<string, string | undefined>> | undefined;

  readonly #maxFindings: number;

  constructor(maxFindings = Infinity) {
    this.#maxFindings = maxFindings;
  }

  get #hasStopped(): boolean {
    return this.isTooDeep || this.findings.length >= this.#maxFindings;
  }

  visit(position: Position, value: object, depth: number): unknown {
    if (depth > MAX_DEPTH) this.isTooDeep = true;
    if (this.#hasStopped) return value;
    if (Array.isArray(value)) {
      return position.holdsLists ? this.#visitList(position, value, depth) : value;
    }
    if (position.arms.length === 0) return value;
    const entries = value as Record<string, unknown>;
    if (typeof entries['toJSON'] !== 'function') return this.#visitObject(position, entries, depth);
    // What `toJSON` gives is what would be sent. The copy has no inherited method to call again.
    const sent: unknown = entries['toJSON']();
    return isRecord(sent) ? this.#visitObject(position, { ...sent }, depth) : sent;
  }

  #visitList(position: Position, list: unknown[], depth: number): object {
    let copy: unknown[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const item = list[index];
      if (typeof item !== 'object' || item === null) continue;
      const place = position.item(index);
      const passed = depth < MAX_CONSTANT_DEPTH ? passedBy(item) : undefined;
      if (passed?.has(place)) continue;
      const found = this.findings.length;
      const pruned = this.visit(place, item, depth + 1);
      if (pruned !== item) (copy ??= [...list])[index] = pruned;
      if (this.findings.length > found) this.#prefixPointers(found, index);
      else if (!this.#hasStopped) passed?.add(place);
    }
    return copy ?? list;
  }

  #visitObject(position: Position, value: Record<string, unknown>, depth: number): object {
    const arms = position.armsFor(value);
    const onlyArm = arms.length === 1 ? arms[0] : undefined;
    let copy: Record<string, unknown> | undefined;
    let index = 0;
    for (const key in value) {
      const next = onlyArm ? onlyArm.fieldAt(index++, key) : fieldOfAny(arms, key);
      if (!next) {
        if (this.#hasStopped) break;
        if (!has(value, key)) continue;
        delete (copy ??= { ...value })[key];
        this.#report(arms, value, key);
        continue;
      }
      if (next === TOLERATED) {
        this.#reportNearMiss(arms, value, key);
        continue;
      }
      const field = value[key];
      if (typeof field !== 'object' || field === null) continue;
      const passed = depth <= MAX_CONSTANT_DEPTH ? passedBy(field) : undefined;
      if (passed?.has(next)) continue;
      const found = this.findings.length;
      const pruned = this.visit(next, field, depth + 1);
      // The copy has the key as its own, so even `__proto__` is set as plain data.
      if (pruned !== field) (copy ??= { ...value })[key] = pruned;
      if (this.findings.length > found) this.#prefixPointers(found, key);
      else if (!this.#hasStopped) passed?.add(next);
    }
    return copy ?? value;
  }

  /** Pointers are built on the way back up, so a clean value pays nothing for them. */
  #prefixPointers(from: number, key: string | number): void {
    if (!this.namesFindings) return;
    const prefix = `/${pointerSegment(key)}`;
    for (const field of this.findings.slice(from)) field.pointer = prefix + field.pointer;
  }

  #report(arms: Arm[], value: Record<string, unknown>, key: string): void {
    if (!this.namesFindings) return void this.findings.push(unnamed);
    this.#guesses ??= new Map();
    const byKey = this.#guesses.get(arms[0]) ?? new Map<string, string | undefined>();
    this.#guesses.set(arms[0], byKey);
    if (!byKey.has(key) && this.#guessCount++ < MAX_GUESSES) {
      byKey.set(key, nearestField(key, absentKeys(arms, value)));
    }
    const likely = byKey.get(key);
    const pointer = `/${pointerSegment(key)}`;
    this.findings.push(likely === undefined ? { pointer } : { pointer, likely });
  }

  #reportNearMiss(arms: Arm[], value: Record<string, unknown>, key: string): void {
    if (key.length < MIN_GUESSED_LENGTH || !has(value, key)) return;
    if (this.#guessCount++ >= MAX_GUESSES) return;
    const likely = nearest(key, absentKeys(arms, value));
    if (likely === undefined) return;
    const field = { pointer: `/${pointerSegment(key)}`, likely };
    this.findings.push(field);
    (this.kept ??= new Set()).add(field);
  }
}

function absentKeys(arms: Arm[], value: Record<string, unknown>): string[] {
  return arms.flatMap((arm) => arm.keys).filter((name) => !has(value, name));
}
