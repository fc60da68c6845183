/*
 * When a literal does not fit a parameter's type, TypeScript follows it to the property that
 * differs and reports the error there. `Marks` is a type that differs from the value at each faulty
 * property, where it holds the message. It is `unknown` if there is no such property.
 */
import type { PossibleArms } from './arms.js';
import type { FieldOf, ItemOf, KeyOf, List, Loose, ObjectArms, Scalar } from './parts.js';
import type { Problems } from './problems.js';

export type Marks<Value, Spec> = [Problems<Value, Spec>] extends [never]
  ? unknown
  : [Value] extends [List]
    ? MarksInList<Value, ItemOf<Spec>>
    : [Value] extends [Small]
      ? unknown
      : MarksInObject<Value, Spec, PossibleArms<Value, ObjectArms<Spec>>>;

/** TypeScript prints the faulty value's type before the message, so only a short one is marked. */
type Small = Scalar | Date | PromiseLike<unknown> | readonly [];

/** `Value` is inferred as `const`, so a list that is written in place is a tuple. */
type MarksInList<Value extends List, Item> = number extends Value['length']
  ? unknown
  : Unmarked<Value> extends { [Index in keyof Value]: Marks<Value[Index], Item> }
    ? unknown
    : { [Index in keyof Value]: OrHint<Marks<Value[Index], Item>, Item> };
type Unmarked<Value> = { [Key in keyof Value]: unknown };

/** Where there is no mark the spec's type stands, so that the editor still completes it. */
type OrHint<Mark, Spec> = unknown extends Mark ? Spec | Loose : Mark;

type MarksInObject<Value, Spec, Arms> = InPlace<
  OnlyMarked<{
    [Key in keyof Value]: [Value[Key]] extends [Small]
      ? true extends IsHalfTyped<Value[Key], FieldOf<ObjectArms<Spec>, Key>>
        ? unknown
        : Message<About<Key, Problems<Value, Spec>>>
      : Marks<Value[Key], FieldOf<Arms, Key>>;
  }>,
  Arms
>;

/** A mark would hide the values that the editor is about to offer. */
type IsHalfTyped<Value, Field> = Field extends `${Value & string}${infer Rest}`
  ? Rest extends ''
    ? false
    : true
  : false;

type About<Key, Problem> = Problem extends `.${Key & string} ${infer Rest}`
  ? `${Key & string} ${Rest}`
  : never;

/** In a tuple, so that the editor does not offer it as a value. */
type Message<Text> = [Text] extends [never] ? unknown : [Text];

type OnlyMarked<Fields> = {
  [Key in keyof Fields as unknown extends Fields[Key] ? never : Key]: Fields[Key];
};

/**
 * A field from a spread or a variable has no line here, and its error would be a page of types. So
 * this lets any object by, through its `toString`. The marks then bind only in the check for excess
 * properties, which looks at just the fields that are written in place.
 */
type InPlace<Marked, Arms> = [keyof Marked] extends [never]
  ? unknown
  : (Marked & Hints<Arms, keyof Marked> & Record<string, unknown>) | { toString(): string };

type Hints<Arms, MarkedKey> = {
  [Key in Exclude<KeyOf<Arms>, MarkedKey>]?: FieldOf<Arms, Key> | Loose;
};
