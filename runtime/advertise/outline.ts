import type { Json, JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { bytesOf, Draft, type Detail } from './draft.js';
import { Advice } from './guide.js';
import { textOf } from './keywords.js';
import { argumentsOf, argumentType, shapeOf, typeKeyword } from './read-shape.js';
import { rulesInWords, summary } from './sentences.js';
import { admits, type Shape } from './shape.js';
import { choiceOf, dependenciesOf, foldArms, hasForm, type Choice } from './unions.js';

/** How much later than its value each kind of detail is added. The lowest ranks come first. */
const delays = {
  optional: 1,
  repeat: 1,
  describedArgument: 4,
  rare: 4,
  longList: 5,
  description: 6,
};

/** A longer list of values is first shown by a few examples. */
const maxShortListBytes = 400;

/** A union with more arms is shown in brief the second time that a tool has it. */
const maxRepeatedArms = 4;

/** A union with more arms waits for its turn, so that it cannot crowd out the fields beside it. */
const maxEagerArms = 10;

const notSupported = 'Not supported.';

/** Where a value is in the outline. */
interface Place {
  rank: number;
  /** The names of the fields that lead to it. */
  path: readonly string[];
  /** The fields and items around it, so that a recursive schema is not unrolled. */
  within: readonly unknown[];
  /** Whether only what it requires is shown. */
  isBrief?: boolean;
  /** For an arm of a union: the shape that has the union. */
  around?: Shape;
}

/** With no delay, the detail is a part of the value, without which a model would get it wrong. */
type Plan = (delay: number | undefined, make: (at: Place) => JsonObject) => void;

export interface OutlineOptions {
  /** Whether to show what only the writer of a value needs: descriptions, limits and rules. */
  isForWriting: boolean;
  /** Whether the value's fields show only what they require. */
  isShallow?: boolean;
  /** What has been drawn so far. The outlines of one list share it. */
  shown?: Set<unknown>;
  advice?: Advice;
}

/** Draws a schema without references, as a bare type and the details that may be added to it. */
export class Outline {
  readonly #source: WireSchema;
  readonly #isForWriting: boolean;
  readonly #isShallow: boolean;
  readonly #shown: Set<unknown>;
  readonly #advice: Advice;
  readonly #unions = new Set<Json[]>();
  readonly #planned: Detail[] = [];

  constructor(
    source: WireSchema,
    { isForWriting, isShallow = false, shown, advice }: OutlineOptions,
  ) {
    this.#source = source;
    this.#isForWriting = isForWriting;
    this.#isShallow = isShallow;
    this.#shown = shown ?? new Set();
    this.#advice = advice ?? new Advice();
  }

  /** Any part of the schema. */
  ofValue(part: Json): Draft {
    return new Draft(this.#draw(part, { rank: 0, path: [], within: [] }), this.#planned);
  }

  /** A tool's input. It has every argument and every rule of its root, whatever the budget. */
  ofArguments(closingNote: string): Draft {
    const source = this.#source;
    const shape = argumentsOf(source.root, source);
    const root: Place = { rank: 0, path: [], within: [shape.properties] };
    const properties = Array.from(shape.properties, ([key, field]): [string, Json] => {
      const place = { ...root, rank: shape.required.includes(key) ? 0 : 1 };
      return [key, this.#drawField(key, field, place, { type: argumentType(field, source) })];
    });
    const rules = this.#advice.noteOn([]) ?? this.#rules(shape, root);
    const schema = {
      type: 'object',
      description: `${rules} ${closingNote}`.trim(),
      properties: Object.fromEntries(properties),
      ...(shape.required.length > 0 && { required: [...shape.required] }),
      ...(isClosed(shape) && { additionalProperties: false }),
      ...shape.limits,
    };
    return new Draft(schema, this.#planned);
  }

  #drawField(key: string, field: Json, parent: Place, argument?: JsonObject): JsonObject {
    const path = [...parent.path, key];
    if (this.#advice.isUnsupported(path)) {
      return { ...this.#bare(field), description: notSupported };
    }
    const isBrief = parent.isBrief || this.#isShallow || this.#advice.isRare(path);
    const place = { rank: parent.rank, within: parent.within, path, isBrief };
    const target = this.#draw(field, place, argument);
    const note = this.#advice.noteOn(path);
    const text = textOf(shapeOf(field, this.#source).notes['description']);
    if (note) target['description'] = note;
    else if (text && this.#isForWriting && !isBrief && note === undefined) {
      const delay = argument ? delays.describedArgument : delays.description;
      this.#planner(target, place)(delay, () => ({ description: summary(text) }));
    }
    return target;
  }

  #bare(field: Json): JsonObject {
    return withItems({ type: argumentType(field, this.#source) });
  }

  #planner(target: JsonObject, place: Place): Plan {
    return (delay, make) => {
      const at = { ...place, rank: place.rank + (delay ?? 0) };
      const rank = delay === undefined ? undefined : at.rank;
      this.#planned.push({ rank, target, make: () => make(at) });
    };
  }

  #draw(part: Json, place: Place, argument?: JsonObject): JsonObject {
    const shape = shapeOf(part, this.#source);
    const { types = place.around?.types, values, items } = shape;
    if (types?.length === 0 || values?.length === 0) return { ...argument, not: {} };
    const target = withItems({ ...(types && { type: typeKeyword(types) }), ...argument });
    const plan = this.#planner(target, place);
    if (values) this.#planValues(values, target, place);
    if (items !== undefined && !place.within.includes(items)) {
      const within = [...place.within, items];
      target['items'] = this.#draw(items, { ...place, within, around: undefined });
    }
    const arms = shape.unions.find((union) => union.some((arm) => hasForm(arm, this.#source)));
    const choice = this.#isForWriting ? choiceOf(shape, this.#source) : undefined;
    const isOpened = admits(shape, 'object') && !place.within.includes(shape.properties);
    if (isOpened) this.#planFields(shape, place, plan, choice);
    if (arms && !choice) this.#planArms(arms, target, { ...place, around: shape });
    if (!this.#isForWriting) return target;

    if (Object.keys(shape.limits).length > 0) plan(undefined, () => limitsOf(shape));
    if (shape.rules.length > 0 && !place.isBrief && !this.#advice.noteOn(place.path)) {
      plan(undefined, (at): JsonObject => {
        const description = this.#rules(shape, at, choice?.union ?? arms);
        return description ? { description } : {};
      });
    }
    const { description: _text, ...flags } = shape.notes;
    if (Object.keys(flags).length > 0 && !place.isBrief) plan(delays.description, () => flags);
    return target;
  }

  #planValues(values: readonly Json[], target: JsonObject, place: Place): void {
    const keywords = { enum: [...values] };
    if (bytesOf(keywords) <= maxShortListBytes) return void Object.assign(target, keywords);
    if (!this.#isForWriting) return;
    target['examples'] = values.slice(0, 3);
    if (!place.isBrief) this.#planner(target, place)(delays.longList, () => keywords);
  }

  #planArms(union: Json[], target: JsonObject, place: Place): void {
    const isRefused = (tag: string) => this.#advice.isUnsupported([...place.path, tag]);
    const { arms, folded } = foldArms(union, this.#source, isRefused);
    const isBrief = place.isBrief || (arms.length > maxRepeatedArms && this.#unions.has(union));
    this.#unions.add(union);
    const delay = arms.length > maxEagerArms ? delays.optional + Number(isBrief) : undefined;
    this.#planner(target, { ...place, isBrief })(delay, (at) => ({
      anyOf: [
        ...arms.map((arm) => this.#draw(arm, at)),
        ...folded.map((arm) => ({ ...arm, description: notSupported })),
      ],
    }));
  }

  /** Leaves out the rules about a field that no one is asked to send. */
  #rules(shape: Shape, { path }: Place, shown?: Json[]): string {
    const isAside = (key: string) =>
      this.#advice.isUnsupported([...path, key]) ||
      (path.length > 0 && this.#advice.isRare([...path, key]));
    return rulesInWords(shape, this.#source, shown, isAside).join(' ');
  }

  #planFields(shape: Shape, place: Place, plan: Plan, choice?: Choice): void {
    const { properties, required, patterns, otherKeys = true } = shape;
    const hasOtherKeys = hasForm(otherKeys, this.#source);
    const inside = (at: Place): Place => ({
      ...at,
      around: undefined,
      within: properties.size > 0 ? [...at.within, properties] : at.within,
    });
    // Some hosts refuse a list of tools in which a required name is not declared beside it.
    const drawAll = (keys: readonly string[], at: Place) => ({
      properties: Object.fromEntries(
        keys.map((key) => {
          const field = properties.get(key) ?? place.around?.properties.get(key) ?? true;
          return [key, this.#drawField(key, field, inside(at))];
        }),
      ),
    });
    const demand = (keys: readonly string[], at: Place) => ({
      ...drawAll(keys, at),
      required: [...keys],
    });
    if (required.length > 0) plan(undefined, (at) => demand(required, at));
    if (choice) {
      const drawArm = (keys: string[], at: Place): JsonObject => {
        if (keys.some((key) => this.#advice.isUnsupported([...at.path, key]))) {
          return { type: 'object', description: notSupported };
        }
        if (choice.isExclusive || at.isBrief) return { type: 'object', ...demand(keys, at) };
        // These are shown in full among the optional fields.
        const bare = keys.map((key) => [key, this.#bare(properties.get(key) ?? true)]);
        return { type: 'object', properties: Object.fromEntries(bare), required: keys };
      };
      plan(undefined, (at) => ({ anyOf: choice.arms.map((keys) => drawArm(keys, at)) }));
    }

    const elsewhere = [...required, ...(choice?.isExclusive ? choice.arms.flat() : [])];
    const optional = [...properties.keys()].filter((key) => !elsewhere.includes(key));
    const {
      usual: listed,
      rare,
      hasOthers,
    } = this.#advice.sort(place.path, place.isBrief ? [] : optional);
    if (rare.length > 0) plan(delays.rare, (at) => drawAll(rare, at));
    const isComplete = listed.length === optional.length && !choice?.isExclusive;
    const isMap = isComplete && (patterns.size > 0 || hasOtherKeys);
    if (listed.length === 0 && !isMap && !hasOthers && !(isComplete && otherKeys === false)) return;

    const isRepeat = properties.size > 0 && this.#shown.has(properties);
    this.#shown.add(properties);
    const delay = delays.optional + (isRepeat ? delays.repeat : 0);
    plan(isMap && listed.length === 0 ? undefined : delay, (at) => ({
      ...(listed.length > 0 && drawAll(listed, at)),
      ...(hasOthers && { description: 'Other fields are not supported.' }),
      ...(this.#isForWriting && dependenciesOf(shape, listed)),
      // What holds for other keys is true only if every declared key is shown.
      ...(isComplete && this.#otherKeys(shape, inside(at))),
    }));
  }

  #otherKeys({ patterns, otherKeys = true }: Shape, at: Place): JsonObject {
    const drawn = Array.from(patterns, ([key, field]) => [key, this.#draw(field, at)] as const);
    return {
      ...(drawn.length > 0 && { patternProperties: Object.fromEntries(drawn) }),
      ...(hasForm(otherKeys, this.#source) && { additionalProperties: this.#draw(otherKeys, at) }),
      ...(otherKeys === false && { additionalProperties: false }),
    };
  }
}

/** Some hosts refuse an array that has no `items`. */
function withItems(schema: JsonObject): JsonObject {
  return [schema['type']].flat().includes('array') ? { ...schema, items: {} } : schema;
}

/** A pattern that counts its characters needs no lengths beside it. */
function limitsOf({ limits }: Shape): JsonObject {
  const { minLength, maxLength, ...rest } = limits;
  const count = `{${JSON.stringify(minLength)},${JSON.stringify(maxLength)}}$`;
  return textOf(rest['pattern'])?.endsWith(count) ? rest : limits;
}

function isClosed({ otherKeys, patterns }: Shape): boolean {
  return otherKeys === false && patterns.size === 0;
}
