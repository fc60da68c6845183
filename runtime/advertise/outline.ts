import type { Json, JsonObject } from '../json.js';
import { bytesOf, Draft, type Detail } from './draft.js';
import { Advice } from './guide.js';
import { textOf } from './keywords.js';
import { bareOf, isClosed, limitsOf, withItems } from './parts.js';
import { argumentsOf, argumentType, shapeOf, typeKeyword } from './read-shape.js';
import { rulesInWords, summary } from './sentences.js';
import { admits, type Shape } from './shape.js';
import {
  type ChoiceArm,
  choiceOf,
  dependenciesOf,
  foldArms,
  hasForm,
  type Choice,
} from './unions.js';

/** How much later than its value each kind of detail is added. The lowest ranks come first. */
const delays = {
  optional: 1,
  repeat: 1,
  describedArgument: 4,
  longList: 5,
  description: 6,
  rare: 6,
};

/** A longer list of values is first shown by a few examples. */
const MAX_SHORT_LIST_BYTES = 400;

/** A union with more arms is shown in brief the second time that a tool has it. */
const MAX_REPEATED_ARMS = 4;

/** A union with more arms waits for its turn, so that it cannot crowd out the fields beside it. */
const MAX_EAGER_ARMS = 10;

const notSupported = 'Not supported.';
const notInAll = 'Not in every release.';

/** Where a value is in the outline. */
interface Location {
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
type PlanDetail = (delay: number | undefined, make: (at: Location) => JsonObject) => void;

export interface OutlineOptions {
  /** Whether to show what only the writer of a value needs: descriptions, limits and rules. */
  isForWriting: boolean;
  /** Whether the value's fields show only what they require. */
  isShallow?: boolean;
  /** Whether it is the input of a tool that changes nothing. */
  isRead?: boolean;
  /** What has been drawn so far. The outlines of one list share it. */
  shown?: Set<unknown>;
  advice?: Advice;
}

/** Draws a schema without references, as a bare type and the details that may be added to it. */
export class Outline {
  readonly #options: OutlineOptions;
  readonly #shown: Set<unknown>;
  readonly #advice: Advice;
  readonly #unions = new Set<Json[]>();
  readonly #planned: Detail[] = [];

  constructor(options: OutlineOptions) {
    this.#options = options;
    this.#shown = options.shown ?? new Set();
    this.#advice = options.advice ?? new Advice();
  }

  /** Any part of the schema. */
  ofValue(part: Json): Draft {
    return new Draft(this.#draw(part, { rank: 0, path: [], within: [] }), this.#planned);
  }

  /** A tool's input. It has every argument and every rule of its root, whatever the budget. */
  ofArguments(input: Json, closingNote: string): Draft {
    const shape = argumentsOf(input);
    const root: Location = { rank: 0, path: [], within: [shape.properties] };
    const properties = Array.from(shape.properties, ([key, field]): [string, Json] => {
      const place = { ...root, rank: shape.required.includes(key) ? 1 : 2 };
      return [key, this.#drawField(key, field, place, { type: argumentType(field) })];
    });
    const rules = this.#advice.noteOn([]) ?? this.#rules(shape, root);
    const schema = {
      type: 'object',
      description: `${rules} ${closingNote}`.trim(),
      properties: Object.fromEntries(properties),
      ...(shape.required.length > 0 && { required: [...shape.required] }),
      ...(isClosed(shape) && { additionalProperties: false }),
      ...dependenciesOf(shape, [...shape.properties.keys()]),
      ...shape.limits,
    };
    return new Draft(schema, this.#planned);
  }

  #drawField(key: string, field: Json, parent: Location, argument?: JsonObject): JsonObject {
    const path = [...parent.path, key];
    if (this.#advice.isUnsupported(path)) {
      return { ...bareOf(field), description: notSupported };
    }
    const isBrief = parent.isBrief || this.#options.isShallow || this.#advice.isRare(path);
    const rank = this.#advice.isFirst(path) ? Math.min(parent.rank, 1) : parent.rank;
    const place = { rank, within: parent.within, path, isBrief };
    const examples = this.#advice.examplesOf(path);
    const target: JsonObject = examples
      ? { ...bareOf(field), examples }
      : this.#draw(field, place, argument);
    const note = this.#advice.noteOn(path);
    const text = textOf(shapeOf(field).notes['description']);
    if (note) target['description'] = note;
    else if (text && this.#options.isForWriting && !isBrief && note === undefined) {
      const delay = argument ? delays.describedArgument : delays.description;
      this.#planner(target, place)(delay, () => ({ description: summary(text) }));
    }
    return target;
  }

  #planner(target: JsonObject, place: Location): PlanDetail {
    return (delay, make) => {
      const at = { ...place, rank: place.rank + (delay ?? 0) };
      const rank = delay === undefined ? undefined : at.rank;
      this.#planned.push({ rank, target, make: () => make(at) });
    };
  }

  #draw(part: Json, place: Location, argument?: JsonObject): JsonObject {
    const shape = shapeOf(part);
    const { types = place.around?.types, values, items } = shape;
    if (types?.length === 0 || values?.length === 0) return { ...argument, not: {} };
    const target = withItems({ ...(types && { type: typeKeyword(types) }), ...argument });
    const plan = this.#planner(target, place);
    if (values) this.#planValues(values, target, place);
    if (items !== undefined && !place.within.includes(items)) {
      const within = [...place.within, items];
      target['items'] = this.#draw(items, { ...place, within, around: undefined });
    }
    const arms = shape.unions.find((union) => union.some(hasForm));
    const choice = this.#options.isForWriting ? choiceOf(shape) : undefined;
    const isOpened = admits(shape, 'object') && !place.within.includes(shape.properties);
    if (isOpened) this.#planFields(shape, place, plan, choice);
    if (arms && !choice) this.#planArms(arms, target, { ...place, around: shape });
    if (!this.#options.isForWriting) return target;

    // A wrong search costs little, so the room goes to the limits of the tools that write.
    const limitsDelay =
      this.#options.isRead && !shape.limits['format'] ? delays.description : undefined;
    if (Object.keys(shape.limits).length > 0) plan(limitsDelay, () => limitsOf(shape));
    const { inSome } = shape;
    const { type } = target;
    // What only some releases demand may not bind, so it stands beside an arm that takes anything.
    if (inSome && type && !arms && !choice) {
      plan(limitsDelay, (at) => {
        const demands = {
          ...inSome.limits,
          ...(inSome.required.length > 0 && this.#demand(shape, inSome.required, at)),
        };
        return {
          anyOf: [demands, { description: notInAll }].map((arm) => withItems({ type, ...arm })),
        };
      });
    }
    const isSaidByArms = choice !== undefined && choice.union === undefined;
    if (
      shape.rules.length > 0 &&
      !isSaidByArms &&
      !place.isBrief &&
      !this.#advice.noteOn(place.path)
    ) {
      plan(undefined, (at): JsonObject => {
        const description = this.#rules(shape, at, choice?.isExclusive ? choice.union : arms);
        return description ? { description } : {};
      });
    }
    const { description: _text, ...flags } = shape.notes;
    if (Object.keys(flags).length > 0 && !place.isBrief) plan(delays.description, () => flags);
    return target;
  }

  #planValues(values: readonly Json[], target: JsonObject, place: Location): void {
    const keywords = { enum: [...values] };
    if (bytesOf(keywords) <= MAX_SHORT_LIST_BYTES) return void Object.assign(target, keywords);
    if (!this.#options.isForWriting) return;
    target['examples'] = values.slice(0, 3);
    if (!place.isBrief) this.#planner(target, place)(delays.longList, () => keywords);
  }

  #planArms(union: Json[], target: JsonObject, place: Location): void {
    const isRefused = (tag: string) => this.#advice.isUnsupported([...place.path, tag]);
    const { arms, folded } = foldArms(union, isRefused);
    const isBrief = place.isBrief || (arms.length > MAX_REPEATED_ARMS && this.#unions.has(union));
    this.#unions.add(union);
    const delay = arms.length > MAX_EAGER_ARMS ? delays.optional + Number(isBrief) : undefined;
    this.#planner(target, { ...place, isBrief })(delay, (at) => ({
      anyOf: [
        ...arms.map((arm) => this.#draw(arm, at)),
        ...folded.map((arm) => ({ ...arm, description: notSupported })),
      ],
    }));
  }

  /** Leaves out the rules about a field that no one is asked to send. */
  #rules(shape: Shape, { path }: Location, shown?: Json[]): string {
    const isAside = (key: string) =>
      this.#advice.isUnsupported([...path, key]) ||
      (path.length > 0 && this.#advice.isRare([...path, key])) ||
      (!this.#advice.isEmpty && !shape.properties.has(key));
    const sentences = rulesInWords(shape, shown, isAside);
    // Below the root, `dependentRequired` alone says which field needs which.
    return sentences.filter((each) => path.length === 0 || !/^`[^`]+` needs /.test(each)).join(' ');
  }

  #drawAll({ properties }: Shape, keys: readonly string[], at: Location) {
    const fields = keys.map((key) => {
      const field = properties.get(key) ?? at.around?.properties.get(key) ?? true;
      return [key, this.#drawField(key, field, inside(properties, at))] as const;
    });
    return { properties: Object.fromEntries(fields) };
  }

  /** Some hosts refuse a list of tools in which a required name is not declared beside it. */
  #demand(shape: Shape, keys: readonly string[], at: Location) {
    return { ...this.#drawAll(shape, keys, at), required: [...keys] };
  }

  #planFields(shape: Shape, place: Location, plan: PlanDetail, choice?: Choice): void {
    const { properties, required, patterns, otherKeys = true } = shape;
    const hasOtherKeys = hasForm(otherKeys);
    // A field that decides between the arms, or that only some may have, is shown in those.
    const arms = choice && (choice.isExclusive || place.isBrief) ? choice.arms : [];
    const inArms = new Set(arms.flatMap(({ keys }) => keys));
    const always = required.filter((key) => !inArms.has(key));
    if (always.length > 0) plan(undefined, (at) => this.#demand(shape, always, at));
    const drawArm = ({ keys, narrowed }: ChoiceArm, at: Location): JsonObject => {
      if (keys.some((key) => this.#advice.isUnsupported([...at.path, key]))) {
        return { type: 'object', description: notSupported };
      }
      const arm = this.#demand(shape, keys, at);
      return { type: 'object', ...arm, properties: { ...arm.properties, ...narrowed } };
    };
    const orNull = admits(shape, 'null') ? [{ type: 'null' }] : [];
    if (arms.length > 0)
      plan(undefined, (at) => ({ anyOf: [...arms.map((arm) => drawArm(arm, at)), ...orNull] }));

    const optional = [...properties]
      .filter(([, field]) => shapeOf(field).types?.length !== 0)
      .flatMap(([key]) => (required.includes(key) || inArms.has(key) ? [] : key));
    const {
      usual: listed,
      rare,
      hasOthers,
    } = this.#advice.sort(place.path, place.isBrief ? [] : optional);
    if (rare.length > 0) {
      plan(delays.rare, (at) => ({
        ...this.#drawAll(shape, rare, at),
        ...dependenciesOf(shape, optional),
      }));
    }
    const isComplete = listed.length === optional.length && arms.length === 0;
    const needsOne = choice !== undefined && arms.length === 0;
    const isMap = isComplete && (patterns.size > 0 || hasOtherKeys);
    if (listed.length === 0 && !isMap && !hasOthers && !(isComplete && otherKeys === false)) return;

    const isRepeat = properties.size > 0 && this.#shown.has(properties);
    this.#shown.add(properties);
    const usualDelay = delays.optional + (isRepeat ? delays.repeat : 0);
    const delay = this.#advice.isFirst(place.path) ? 0 : usualDelay;
    plan(needsOne || (isMap && listed.length === 0) ? undefined : delay, (at) => ({
      ...(needsOne && { minProperties: required.length + 1 }),
      ...(listed.length > 0 && this.#drawAll(shape, listed, at)),
      ...(hasOthers && { description: 'Other fields are not supported.' }),
      ...(this.#options.isForWriting && dependenciesOf(shape, listed)),
      // What holds for other keys is true only if every declared key is shown.
      ...(isComplete && this.#otherKeys(shape, inside(properties, at))),
    }));
  }

  #otherKeys({ patterns, otherKeys = true }: Shape, at: Location): JsonObject {
    const drawn = Array.from(patterns, ([key, field]) => [key, this.#draw(field, at)] as const);
    return {
      ...(drawn.length > 0 && { patternProperties: Object.fromEntries(drawn) }),
      ...(hasForm(otherKeys) && { additionalProperties: this.#draw(otherKeys, at) }),
      ...(otherKeys === false && { additionalProperties: false }),
    };
  }
}

function inside(properties: Shape['properties'], at: Location): Location {
  const within = properties.size > 0 ? [...at.within, properties] : at.within;
  return { ...at, around: undefined, within };
}
