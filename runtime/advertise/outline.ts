import type { Json, JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { bytesOf, Draft, type Detail } from './draft.js';
import { textOf } from './keywords.js';
import { argumentsOf, argumentType, shapeOf, typeKeyword } from './read-shape.js';
import { rulesInWords, summary } from './sentences.js';
import { admits, type Shape } from './shape.js';

/** How much later than its value each kind of detail is added. The lowest ranks come first. */
const delays = { required: 1, rules: 2, optional: 3, limits: 5, description: 5, repeat: 4 };

/** A longer list of values waits for its turn, like any other detail. */
const maxEagerValuesBytes = 160;

/** A union with more arms than this waits if the tool has already shown it. */
const maxRepeatedArms = 4;

/** Where a value is in the outline. */
interface Place {
  rank: number;
  /** The fields and items around it, so that a recursive schema is not unrolled. */
  within: readonly unknown[];
  /** Whether it is inside an object that the list has already shown elsewhere. */
  isRepeat: boolean;
}

type Plan = (delay: number, make: (at: Place) => JsonObject) => void;

export interface OutlineOptions {
  /** Whether to show what only the writer of a value needs: descriptions, limits and rules. */
  isForWriting: boolean;
  /** What has been drawn so far. The outlines of one list share it. */
  shown?: Set<unknown>;
}

/** Draws a schema without references, as a bare type and the details that may be added to it. */
export class Outline {
  readonly #source: WireSchema;
  readonly #isForWriting: boolean;
  readonly #shownInList: Set<unknown>;
  readonly #shownUnions = new Set<Json[]>();
  readonly #planned: Detail[] = [];

  constructor(source: WireSchema, { isForWriting, shown = new Set() }: OutlineOptions) {
    this.#source = source;
    this.#isForWriting = isForWriting;
    this.#shownInList = shown;
  }

  /** Any part of the schema. */
  ofValue(part: Json): Draft {
    return new Draft(this.#draw(part, { rank: 0, within: [], isRepeat: false }), this.#planned);
  }

  /** A tool's input. It has every argument and every rule of its root, whatever the budget. */
  ofArguments(closingNote: string): Draft {
    const source = this.#source;
    const shape = argumentsOf(source.root, source);
    const properties = Array.from(shape.properties, ([key, field]): [string, Json] => {
      const rank = shape.required.includes(key) ? 1 : 2;
      const place = { rank, within: [shape.properties], isRepeat: false };
      return [key, this.#draw(field, place, { type: argumentType(field, source) })];
    });
    const schema = {
      type: 'object',
      description: [...rulesInWords(shape, source), closingNote].join(' '),
      properties: Object.fromEntries(properties),
      ...(shape.required.length > 0 && { required: [...shape.required] }),
      ...(isClosed(shape) && { additionalProperties: false }),
      ...shape.limits,
    };
    return new Draft(schema, this.#planned);
  }

  /** `argument` is given for a tool's argument, whose own details come before all others. */
  #draw(part: Json, place: Place, argument?: JsonObject): JsonObject {
    const shape = shapeOf(part, this.#source);
    const { types, values, items } = shape;
    if (types?.length === 0 || values?.length === 0) return { ...argument, not: {} };
    const target: JsonObject = { ...(types && { type: typeKeyword(types) }), ...argument };
    const plan: Plan = (delay, make) => {
      const rank = place.rank + delay;
      this.#planned.push({ rank, target, make: () => make({ ...place, rank }) });
    };

    if (values) {
      const keywords = { enum: [...values] };
      if (bytesOf(keywords) <= maxEagerValuesBytes) Object.assign(target, keywords);
      else if (this.#isForWriting) plan(argument ? 0 : delays.optional, () => keywords);
    }
    const arms = shape.unions.find((union) => union.some((arm) => this.#hasForm(arm)));
    if (this.#isForWriting) {
      if (shape.limits['format']) target['format'] = shape.limits['format'];
      const extra = place.isRepeat ? delays.repeat : 0;
      this.#planNotes(shape, arms, (delay, make) => plan(argument ? 0 : delay + extra, make));
    }
    // Some hosts refuse an array that has no `items`.
    if ([target['type']].flat().includes('array')) target['items'] = {};
    if (items !== undefined && !place.within.includes(items)) {
      target['items'] = this.#draw(items, { ...place, within: [...place.within, items] });
    }
    if (arms) {
      const isCostlyRepeat = arms.length > maxRepeatedArms && this.#shownUnions.has(arms);
      this.#shownUnions.add(arms);
      plan(isCostlyRepeat ? delays.repeat : 0, (at) => ({
        anyOf: arms.map((arm) => this.#draw(arm, at)),
      }));
    }
    if (admits(shape, 'object') && !place.within.includes(shape.properties)) {
      this.#planFields(shape, plan);
    }
    return target;
  }

  #planNotes(shape: Shape, shownArms: Json[] | undefined, plan: Plan): void {
    const { format: _format, ...limits } = shape.limits;
    const { description, ...flags } = shape.notes;
    const text = textOf(description);
    if (text) plan(delays.description, () => ({ description: summary(text) }));
    const keywords = { ...limits, ...flags };
    if (Object.keys(keywords).length > 0) plan(delays.limits, () => keywords);
    if (shape.rules.length === 0) return;
    plan(delays.rules, (): JsonObject => {
      const rules = rulesInWords(shape, this.#source, shownArms);
      return rules.length > 0 ? { description: rules.join(' ') } : {};
    });
  }

  #planFields(shape: Shape, plan: Plan): void {
    const { properties, required, patterns, otherKeys = true } = shape;
    const isMap = patterns.size > 0 || this.#hasForm(otherKeys);
    if (properties.size + required.length === 0 && !isMap && !isClosed(shape)) return;
    const isRepeat = properties.size > 0 && this.#shownInList.has(properties);
    this.#shownInList.add(properties);
    const draw = (field: Json, { rank, within }: Place) =>
      this.#draw(field, {
        rank,
        within: properties.size > 0 ? [...within, properties] : within,
        isRepeat,
      });
    const drawAll = (fields: [string, Json][], at: Place) =>
      Object.fromEntries(fields.map(([key, field]) => [key, draw(field, at)]));

    const planTheRest = (delay: number) => {
      const optional = [...properties].filter(([key]) => !required.includes(key));
      // What holds for other keys is true only once every declared key is shown.
      plan(optional.length > 0 ? delay : delays.required, (at) => ({
        ...(optional.length > 0 && { properties: drawAll(optional, at) }),
        ...(patterns.size > 0 && { patternProperties: drawAll([...patterns], at) }),
        ...(this.#hasForm(otherKeys) && { additionalProperties: draw(otherKeys, at) }),
        ...(otherKeys === false && { additionalProperties: false }),
      }));
    };
    // Without its optional fields, an object that requires none would show nothing.
    if (required.length === 0) return planTheRest(delays.required);
    plan(delays.required, (at) => {
      const fields = [...properties].filter(([key]) => required.includes(key));
      planTheRest(delays.optional + (isRepeat ? 1 : 0));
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

function isClosed({ otherKeys, patterns }: Shape): boolean {
  return otherKeys === false && patterns.size === 0;
}
