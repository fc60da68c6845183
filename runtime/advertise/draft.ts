import { isRecord, type Json, type JsonObject } from '../json.js';
import type { Pausable } from '../slices.js';
import { listOf, membersOf, textOf } from './keywords.js';

/** Keywords that may be added to `target`. Making them plans the details below them. */
export interface Detail {
  /** Details are added in order of rank. One that has none completes what is already shown. */
  rank: number | undefined;
  target: JsonObject;
  make: () => JsonObject;
}

/** With less room than this, it is not worth making a detail to see whether it fits. */
const MIN_DETAIL_BYTES = 64;

export function bytesOf(value: Json): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** A schema that gains one detail at a time. It takes every valid value, wherever it stops. */
export class Draft {
  readonly schema: JsonObject;
  /** Where the drawer of the schema puts each detail that it plans. */
  readonly #planned: Detail[];
  #bytes = 0;

  constructor(schema: JsonObject, planned: Detail[]) {
    this.schema = schema;
    this.#planned = planned;
  }

  /**
   * Adds details to all the drafts, as long as they fit. A field that is shown without what it
   * requires invites a wrong value, so a ranked detail comes with all that completes it, or not at all.
   */
  static *grow(drafts: readonly Draft[], maxBytes: { each: number; all: number }): Pausable {
    const first: [Draft, Detail][] = [];
    const byRank = [first];
    const enqueue = (draft: Draft, details: Detail[]) => {
      for (const detail of details) (byRank[detail.rank ?? 0] ??= []).push([draft, detail]);
    };
    let room = maxBytes.all;
    for (const draft of drafts) {
      draft.#bytes = bytesOf(draft.schema);
      room -= draft.#bytes;
      enqueue(draft, draft.#planned.splice(0));
    }
    const unions = new Set<JsonObject>();
    for (const details of byRank) {
      for (const [draft, detail] of details ?? []) {
        const available = Math.min(room, maxBytes.each - draft.#bytes);
        if (available < MIN_DETAIL_BYTES) continue;
        const made = yield* draft.#make(detail, available);
        if (!made) continue;
        for (const [target, keywords] of made.additions) {
          addTo(target, keywords);
          if (keywords['anyOf']) unions.add(target);
        }
        draft.#bytes += made.bytes;
        room -= made.bytes;
        enqueue(draft, made.later);
      }
    }
    for (const union of [...unions].reverse()) dropEqualArms(union);
  }

  *#make(detail: Detail, maxBytes: number): Pausable<Made | undefined> {
    const made: Made = { additions: [], later: [], bytes: 0 };
    const together = [detail];
    for (const { target, make } of together) {
      yield;
      const keywords = make();
      for (const below of this.#planned.splice(0)) {
        const completes = below.rank === undefined && detail.rank !== undefined;
        (completes ? together : made.later).push(below);
      }
      made.additions.push([target, keywords]);
      made.bytes += bytesOf(keywords) - 1;
      if (made.bytes > maxBytes) return undefined;
    }
    return made;
  }
}

interface Made {
  additions: [target: JsonObject, keywords: JsonObject][];
  later: Detail[];
  bytes: number;
}

function addTo(target: JsonObject, keywords: JsonObject): void {
  const { properties, description } = target;
  Object.assign(target, keywords);
  if (isRecord(properties) && keywords['properties']) {
    const fields = [...membersOf(properties), ...membersOf(keywords['properties'])];
    target['properties'] = Object.fromEntries(fields);
  }
  const texts = [description, keywords['description']].map(textOf).filter(Boolean);
  if (texts.length > 1) target['description'] = texts.join(' ');
}

/** Arms that got no details look alike. */
function dropEqualArms(union: JsonObject): void {
  const arms = new Map(listOf(union['anyOf']).map((arm) => [JSON.stringify(arm), arm]));
  const saysNothing = arms.has('{}') || arms.has(JSON.stringify({ type: union['type'] }));
  if (arms.size === 1 && saysNothing) delete union['anyOf'];
  else union['anyOf'] = [...arms.values()];
}
