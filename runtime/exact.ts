/*
 * TypeScript looks for excess properties only in a literal that is assigned straight to a type.
 * These types instead take the type that it inferred for a value and walk it beside the spec's.
 * Each walk yields the rest of a message (`.products[].nmae is not a declared field`), or `never`.
 */

/**
 * What a handler returns. `Spec` types the literals in it, also within generic calls such as
 * `Promise.all`. `Value` is unbounded, so that a wrong value gets `Exact`'s short message.
 */
export type Returned<Value, Spec> = Value | NoInfer<Spec> | Promise<Value | NoInfer<Spec>>;

/** `unknown` if `Value` fits `Spec` and has no undeclared field. Otherwise, what is wrong. */
export type Exact<Value, Spec> = Verdict<
  Undeclared<Settled<Value>, Spec, []> | Misfit<Settled<Value>, Spec, []>
>;

/** A promised scalar that `Spec` names, such as `null`, makes the promise itself the inferred value. */
type Settled<Value> = Value extends Promise<infer Promised> ? Promised : Value;

/** An AdCP response as a handler returns it: the runtime adds `status: 'completed'`. */
export type AdcpReply<Response> = Response extends { status: infer Status }
  ? 'completed' extends Status
    ? { [Key in keyof Response as Exclude<Key, 'status'>]: Response[Key] } & { status?: Status }
    : Response
  : Response;

/**
 * Checks a value against the type that is expected of it. An annotation makes the compiler forget
 * a value's own fields, so use this where one applies: `const product: Product = exact(row)`.
 */
export function exact<Spec, Value>(
  this: Exact<Value, Awaited<Spec>>,
  value: Value | NoInfer<Spec>,
): Spec;
export function exact(value: unknown): unknown {
  return value;
}

type Verdict<Problem> = [Problem] extends [never] ? unknown : Sentence<Problem & string>;
type Sentence<Rest extends string> = Rest extends `.${infer Path}` ? Path : `value${Rest}`;
type Under<Key, Problem> = `.${Key & (string | number)}${Problem & string}`;
type InItems<Problem> = `[]${Problem & string}`;
type Otherwise<First, Second> = [First] extends [never] ? Second : First;

type List = readonly unknown[];
type Scalar = string | number | boolean | null | undefined;
type ItemOf<Spec> = Spec extends List ? Spec[number] : never;
type ObjectArms<Spec> = Exclude<Spec, Scalar | List>;
type FieldOf<Arms, Key> = Arms extends unknown
  ? Key extends keyof Arms
    ? Arms[Key]
    : never
  : never;

/** Counts levels, so that the walk of a recursive type ends. The outbound guard goes further. */
type Depth = 0[];
type MaxDepth = 16;

/** Compares by identity, which costs nothing for a value that already has the spec's type. */
type IsSame<A, B> =
  (<T>() => T extends A ? 1 : 0) extends <T>() => T extends B ? 1 : 0 ? true : false;
type IsArmOf<Value, Spec> = Spec extends unknown ? IsSame<Value, Spec> : never;

type Undeclared<Value, Spec, Level extends Depth> = unknown extends Spec | Value
  ? never
  : Level['length'] extends MaxDepth
    ? never
    : Value extends Scalar
      ? never
      : true extends IsArmOf<Value, Spec>
        ? never
        : Value extends List
          ? InItems<Undeclared<Value[number], ItemOf<Spec>, [...Level, 0]>>
          : UndeclaredInObject<Value, PossibleArms<Value, ObjectArms<Spec>>, [...Level, 0]>;

type UndeclaredInObject<Value, Arms, Level extends Depth, Key = keyof Value> = [Arms] extends [
  never,
]
  ? never
  : Key extends keyof Value
    ? Value[Key] extends undefined
      ? never
      : [FieldOf<Arms, Key>] extends [never]
        ? Under<Key, ' is not a declared field'>
        : Under<Key, Undeclared<Value[Key], FieldOf<Arms, Key>, Level>>
    : never;

/** The arms that the value fits; failing that, those that it was probably meant for. */
type PossibleArms<Value, Arms> = [FittingArms<Value, Arms>] extends [never]
  ? Otherwise<TaggedArms<Value, Arms>, Arms>
  : FittingArms<Value, Arms>;
type FittingArms<Value, Arms> = Arms extends unknown
  ? Value extends Surface<Arms>
    ? Arms
    : never
  : never;
/** Like the guard, go by an arm's own keys and tags: a slip deep in a value must not move it. */
type Surface<Arm> = { [Key in keyof Arm]: Arm[Key] extends Scalar ? Arm[Key] : unknown };
type TaggedArms<Value, Arms> = Arms extends unknown
  ? [ClashingTags<Value, Arms>] extends [never]
    ? Arms
    : never
  : never;

/** A tag is a field with a fixed set of values. A forbidden field is one too: its set is empty. */
type ClashingTags<Value, Arm, Key = keyof Arm> = Key extends keyof Arm
  ? [OpenEnded<Arm[Key]>] extends [never]
    ? [(Key extends keyof Value ? Value[Key] : undefined) & Arm[Key]] extends [never]
      ? Key
      : never
    : never
  : never;
type OpenEnded<Field> = Field extends Scalar ? Extract<string | number, Field> : Field;

type Misfit<Value, Spec, Level extends Depth> = [Value] extends [Spec]
  ? never
  : Level['length'] extends MaxDepth
    ? ' has the wrong type'
    : Value extends Spec
      ? never
      : Value extends List
        ? MisfitInList<Value, Spec, [...Level, 0]>
        : Value extends Scalar | ((...values: never) => unknown) | Date | PromiseLike<unknown>
          ? WrongScalar<Value, Spec>
          : [ObjectArms<Spec>] extends [never]
            ? ' has the wrong type'
            : Clearest<MisfitByArm<Value, PossibleArms<Value, ObjectArms<Spec>>, [...Level, 0]>>;

/** A readonly array passes, since a reply is only read. A tuple must fit as it is. */
type MisfitInList<Value extends List, Spec, Level extends Depth> = [...Value] extends Spec
  ? never
  : ItemOf<Spec>[] extends Spec
    ? InItems<Misfit<Value[number], ItemOf<Spec>, Level>>
    : ' has the wrong type';

type WrongScalar<Value, Spec> = [Spec] extends [undefined]
  ? ' is not allowed beside the other fields'
  : Value extends undefined
    ? ' may be undefined'
    : Value extends string
      ? string extends Value
        ? [Extract<Spec, string>] extends [never]
          ? ' cannot be a string'
          : ' takes only certain strings: try `as const`'
        : ` cannot be '${Value}'`
      : ' has the wrong type';

type MisfitByArm<Value, Arms, Level extends Depth> = Arms extends unknown
  ? [Missing<Value, Arms> | MisfitInFields<Value, Arms, Level>]
  : never;
type Missing<Value, Arm> = Under<Exclude<RequiredKey<Arm>, keyof Value>, ' is missing'>;
type RequiredKey<Arm> = keyof {
  [Key in keyof Arm as Record<never, never> extends Pick<Arm, Key> ? never : Key]: 0;
};
type MisfitInFields<Value, Arm, Level extends Depth, Key = keyof Value> = Key extends keyof Value &
  keyof Arm
  ? Under<
      Key,
      [Arm[Key]] extends [undefined]
        ? WrongScalar<Value[Key], undefined> & (Value[Key] extends undefined ? never : unknown)
        : Misfit<Value[Key], Arm[Key] | Absence<Arm, Key>, Level>
    >
  : never;

/** An `undefined` is never sent, so a map may have one too. */
type Absence<Arm, Key> = Key extends RequiredKey<Arm> ? never : undefined;

/** Of each arm's problems: none if an arm has none, else those that all share, else all. */
type Clearest<ByArm extends [unknown]> =
  [never] extends Extract<ByArm, [never]> ? never : Otherwise<Shared<ByArm>, ByArm[0]>;
type Shared<ByArm extends [unknown]> = (
  ByArm extends unknown ? (problem: ByArm[0]) => void : never
) extends (problem: infer Problem) => void
  ? Problem
  : never;
