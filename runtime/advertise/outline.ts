import { isRecord, type Json, type JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { membersOf, textOf } from './keywords.js';
import { argumentsOf, argumentType, shapeOf, typeKeyword } from './read-shape.js';
import { rulesInWords, summary } from './sentences.js';
import { admits, type Shape } from './shape.js';

/** How much later than its value each kind of detail is added. The lowest ranks come first. */
const delays = { required: 1, rules: 2, optional: 3, limits: 3, description: 4 };

/** A longer list of values waits for its turn, like any other detail. */
const maxEagerValuesLength = 160;

/** Where a value is in the outline. */
interface Place {
  rank: number;
  /** The fields of the objects around it, so that a recursive schema is not unrolled. */
  within: readonly Shape['properties'][];
}

/** Keywords that may be added to `target`. Making them plans the details below them. */
interface Detail {
  rank: number;
  outline: Outline;
  target: JsonObject;
  make(): JsonObject;
}

export function bytesOf(value: Json): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/**
 * A schema without references that starts as a bare type and gains one detail at a time. It takes
 * every valid value at each stage, so it can stop growing anywhere.
 */
export class Outline {
  readonly #source: WireSchema;
  /** Whether to show what only the writer of a value needs: descriptions, limits and rules. */
  readonly #isForWriting: boolean;
  #planned: Detail[] = [];
  #bytes = 0;
  schema: JsonObject = {};

  private constructor(source: WireSchema, isForWriting: boolean) {
    this.#source = source;
    this.#isForWriting = isForWriting;
  }

  /** Any part of a schema. */
  static ofValue(part: Json, source: WireSchema, use: 'writing' | 'reading'): Outline {
    const outline = new Outline(source, use === 'writing');
    outline.schema = outline.#draw(part, { rank: 0, within: [] });
    return outline;
  }

  /** A tool's input. It has every argument and every rule of its root, whatever the budget. */
  static ofArguments(source: WireSchema, closingNote: string): Outline {
    const outline = new Outline(source, true);
    const shape = argumentsOf(source.root, source);
    const properties = Array.from(shape.properties, ([key, field]): [string, Json] => {
      const place = { rank: shape.required.includes(key) ? 1 : 2, within: [shape.properties] };
      const type = argumentType(field, source);
      return [key, outline.#draw(field, place, { type })];
    });
    outline.schema = {
      type: 'object',
      description: [...rulesInWords(shape, source), closingNote].join(' '),
      properties: Object.fromEntries(properties),
      ...(shape.required.length > 0 && { required: [...shape.required] }),
      ...(isClosed(shape) && { additionalProperties: false }),
    };
    return outline;
  }

  /** Adds details to all the outlines in order of rank, as long as they fit. */
  static grow(outlines: readonly Outline[], maxBytes: { each: number; all: number }): void {
    const byRank: Detail[][] = [];
    const enqueue = (outline: Outline) => {
      for (const detail of outline.#planned.splice(0)) (byRank[detail.rank] ??= []).push(detail);
    };
    let room = maxBytes.all;
    for (const outline of outlines) {
      room -= outline.#bytes = bytesOf(outline.schema);
      enqueue(outline);
    }
    for (const details of byRank) {
      for (const { outline, target, make } of details ?? []) {
        const available = Math.min(room, maxBytes.each - outline.#bytes);
        if (available < minDetailBytes) continue;
        const keywords = make();
        const bytes = bytesOf(keywords);
        if (bytes > available) {
          outline.#planned = [];
          continue;
        }
        addTo(target, keywords);
        outline.#bytes += bytes;
        room -= bytes;
        enqueue(outline);
      }
    }
  }

  #draw(part: Json, place: Place, argument?: JsonObject): JsonObject {
    const shape = shapeOf(part, this.#source);
    const { types, values, limits, notes } = shape;
    if (types?.length === 0 || values?.length === 0) return { ...argument, not: {} };
    const target: JsonObject = { ...(types && { type: typeKeyword(types) }), ...argument };
    const plan: Plan = (delay, make) => {
      const rank = place.rank + delay;
      this.#planned.push({ rank, outline: this, target, make: () => make({ ...place, rank }) });
    };

    if (values) {
      const keywords = { enum: [...values] };
      if (bytesOf(keywords) <= maxEagerValuesLength) addTo(target, keywords);
      else if (this.#isForWriting) plan(argument ? 0 : delays.limits, () => keywords);
    }
    const arms = shape.unions.find((union) => union.some((arm) => this.#hasForm(arm)));
    if (this.#isForWriting) {
      const { format, ...bounds } = limits;
      if (format) target['format'] = format;
      const { description, ...flags } = notes;
      const text = textOf(description);
      const extras = { ...bounds, ...flags };
      if (text) plan(argument ? 0 : delays.description, () => ({ description: summary(text) }));
      if (Object.keys(extras).length > 0) plan(argument ? 1 : delays.limits, () => extras);
      const rules = shape.rules.length > 0 ? rulesInWords(shape, this.#source, arms) : [];
      if (rules.length > 0) plan(delays.rules, () => ({ description: rules.join(' ') }));
    }
    // Some hosts refuse an array that has no `items`.
    if ([target['type']].flat().includes('array')) target['items'] = {};
    const { items } = shape;
    if (items !== undefined) plan(0, (at) => ({ items: this.#draw(items, deeper(at, shape)) }));
    if (arms) plan(0, (at) => ({ anyOf: arms.map((arm) => this.#draw(arm, at)) }));
    if (admits(shape, 'object') && !place.within.includes(shape.properties)) {
      this.#planFields(shape, plan);
    }
    return target;
  }

  #planFields(shape: Shape, plan: Plan): void {
    const { properties, required, patterns, otherKeys } = shape;
    const drawAll = (fields: [string, Json][], at: Place) => {
      const place = deeper(at, shape);
      return Object.fromEntries(fields.map(([key, field]) => [key, this.#draw(field, place)]));
    };
    const planOptional = () => {
      const optional = [...properties].filter(([key]) => !required.includes(key));
      const isMap = patterns.size > 0 || this.#hasForm(otherKeys ?? true);
      if (optional.length === 0 && !isMap && !isClosed(shape)) return;
      // What holds for other keys is true only once every declared key is shown.
      plan(properties.size > 0 ? delays.optional : delays.required, (at) => ({
        ...(optional.length > 0 && { properties: drawAll(optional, at) }),
        ...(patterns.size > 0 && { patternProperties: drawAll([...patterns], at) }),
        ...(isMap &&
          otherKeys && { additionalProperties: this.#draw(otherKeys, deeper(at, shape)) }),
        ...(otherKeys === false && { additionalProperties: false }),
      }));
    };
    if (required.length === 0) return planOptional();
    plan(delays.required, (at) => {
      const fields = [...properties].filter(([key]) => required.includes(key));
      planOptional();
      return {
        ...(fields.length > 0 && { properties: drawAll(fields, at) }),
        required: [...required],
      };
    });
  }

  /** Whether a schema says more than which fields are present. */
  #hasForm(part: Json): boolean {
    const { types, properties, items, limits } = shapeOf(part, this.#source);
    return Boolean(types?.length || properties.size || items || Object.keys(limits).length);
  }
}

type Plan = (delay: number, make: (at: Place) => JsonObject) => void;

/** With less room than this, it is not worth making a detail to see whether it fits. */
const minDetailBytes = 64;

function isClosed({ otherKeys, patterns }: Shape): boolean {
  return otherKeys === false && patterns.size === 0;
}

function deeper({ rank, within }: Place, { properties }: Shape): Place {
  return properties.size > 0
    ? { rank, within: [...within, properties] }
    : { rank: rank + 1, within };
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
