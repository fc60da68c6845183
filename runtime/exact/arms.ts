// Decides which arms of a union an object is, or was meant to be.
import type { MissingKey, OneOf, Otherwise, Scalar } from './parts.js';

/** The arms that the value fits; failing that, those that it was probably meant for. */
export type PossibleArms<Value, Arms> = [FittingArms<Value, Arms>] extends [never]
  ? Value extends Surface<Arms>
    ? // Its tag is itself a union, so it fits several arms together but none alone.
      Otherwise<TaggedArms<Value, Arms>, Arms>
    : NearestArms<Value, Arms>
  : FittingArms<Value, Arms>;

export type FittingArms<Value, Arms> = Arms extends unknown
  ? Value extends Surface<Arms>
    ? Arms
    : never
  : never;

/** Like the guard, go by an arm's own keys and tags: a slip deep in a value must not move it. */
type Surface<Arm> = { [Key in keyof Arm]: Arm[Key] extends Scalar ? Arm[Key] : unknown };

type TaggedArms<Value, Arms> = Arms extends unknown
  ? [ClashingKey<Value, Arms>] extends [never]
    ? Arms
    : never
  : never;

/** The tags, which are fields with a fixed set of values, and the forbidden fields that differ. */
type ClashingKey<Value, Arm, Key = keyof Value> = Key extends keyof Value & keyof Arm
  ? [OpenEnded<Arm[Key]>] extends [never]
    ? [Value[Key] & Arm[Key]] extends [never]
      ? Key
      : never
    : never
  : never;
type OpenEnded<Field> = Field extends Scalar ? Extract<string | number, Field> : Field;

type ForeignKey<Value, Arm, Key = Exclude<keyof Value, keyof Arm>> = Key extends keyof Value
  ? [Value[Key]] extends [undefined]
    ? never
    : Key
  : never;

/** What a value has says more than what it lacks, so missing keys only break a tie. */
type NearestArms<Value, Arms> = Fewest<WithMissingKeys<Value, Fewest<WithWrongKeys<Value, Arms>>>>;
type WithWrongKeys<Value, Arms> = Arms extends unknown
  ? [Arms, ClashingKey<Value, Arms> | ForeignKey<Value, Arms>]
  : never;
type WithMissingKeys<Value, Arms> = Arms extends unknown ? [Arms, MissingKey<Value, Arms>] : never;

/** Takes a key from each arm in turn, and gives the arms that run out first. */
type Fewest<Counted> = [Counted] extends [never]
  ? never
  : [RunOut<Counted>] extends [never]
    ? Fewest<LessOne<Counted>>
    : RunOut<Counted>;
type RunOut<Counted> = Counted extends [infer Arm, never] ? Arm : never;
type LessOne<Counted> = Counted extends [infer Arm, infer Keys]
  ? [Arm, Exclude<Keys, OneOf<Keys>>]
  : never;
