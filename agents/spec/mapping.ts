import type { Treatment } from 'adcp-codegen/runtime';
import { changedAt, type Fields, listedPath } from './paths.js';

/** A field that the project's spec and the core's do not agree on. */
export interface Difference {
  key: string;
  /** The objects that hold it: a tool's name and then the fields on the way, joined by dots. */
  requests?: readonly string[];
  replies?: readonly string[];
  /** If the server cannot start without a decision: why, and what to write. */
  needs?: string;
}

/** By the field's name in the project's spec, such as `Package.pacing`. */
export type Differences = Readonly<Record<string, Difference>>;

/**
 * The field's new name; or a function that gives its value from the object that holds it, and
 * `undefined` to leave it as it is; or what the core does with it in requests, as under `fields`.
 */
export type Decision = Mapping | Treatment;
type Mapping = { renamedTo: string } | ((holder: Readonly<Fields>) => unknown);
export type Decisions = Readonly<Record<string, Decision | undefined>>;

type Direction = 'requests' | 'replies';

interface Site {
  direction: Direction;
  tool: string;
  path: string[];
  key: string;
  decision: Mapping;
}

let sites: Site[] = [];
let treatments: [place: string, Treatment][] = [];
let undecided: string[] = [];
let replyPlaces = new Set<string>();

export function useMapping(differences: Differences, decisions: Decisions): void {
  const all = Object.entries(differences);
  undecided = all.flatMap(([name, { needs }]) => (needs && !decisions[name] ? needs : []));
  replyPlaces = new Set(
    all.flatMap(([, { key, replies = [] }]) => replies.map((holder) => `${holder}.${key}`)),
  );
  treatments = all.flatMap(([name, { key, requests = [] }]) => {
    const decision = decisions[name];
    if (typeof decision !== 'string') return [];
    return requests.map((holder): [string, Treatment] => [`${holder}.${key}`, decision]);
  });
  sites = all.flatMap(([name, { key, ...holders }]) => {
    const decision = decisions[name];
    if (!decision || typeof decision === 'string') return [];
    return (['requests', 'replies'] as const).flatMap((direction) =>
      (holders[direction] ?? []).map((holder): Site => {
        const [tool = '', ...path] = holder.split('.');
        return { direction, tool, path, key, decision };
      }),
    );
  });
  // A path is in the core's names, so what holds a field must have the core's name at that time.
  sites.sort((a, b) => a.path.length - b.path.length);
}

/** What the user must decide before the core can serve the project's spec. */
export function undecidedDifferences(): readonly string[] {
  return undecided;
}

/** Each with its tool's name and its path. */
export function decidedTreatments(): readonly [place: string, Treatment][] {
  return treatments;
}

/** A request under the core's names. With `replies`, a part of a reply that the user wrote. */
export function inCoreNames<Value>(tool: string, value: Value, direction: Direction = 'requests') {
  return sitesOf(tool, direction).reduce((message: unknown, { path, key, decision }) => {
    return changedAt(message, path, (holder) => {
      if (typeof decision !== 'function') return moved(holder, decision.renamedTo, key);
      return direction === 'requests' ? given(holder, key, decision(holder)) : holder;
    });
  }, value) as Value;
}

/** A reply under the project's names. */
export function inProjectNames(tool: string, reply: unknown): unknown {
  return sitesOf(tool, 'replies').reduceRight((message, { path, key, decision }) => {
    return changedAt(message, path, (holder) =>
      typeof decision === 'function'
        ? given(holder, key, decision(holder))
        : moved(holder, key, decision.renamedTo),
    );
  }, reply);
}

/** Whether the two specs differ on this field of the tool's replies. */
export function differsAt(tool: string, pointer: string): boolean {
  return replyPlaces.has(`${tool}.${listedPath(pointer)}`);
}

export function isMapped(pointer: string): boolean {
  return sites.some(({ key, decision }) => {
    const names = typeof decision === 'function' ? [key] : [key, decision.renamedTo];
    return names.some((name) => pointer.endsWith(`/${name}`));
  });
}

function sitesOf(tool: string, direction: Direction): Site[] {
  return sites.filter((site) => site.tool === tool && site.direction === direction);
}

function moved(holder: Fields, from: string, to: string): Fields {
  const { [from]: value, ...others } = holder;
  return value === undefined ? holder : { ...others, [to]: value };
}

function given(holder: Fields, key: string, value: unknown): Fields {
  return value === undefined ? holder : { ...holder, [key]: value };
}
