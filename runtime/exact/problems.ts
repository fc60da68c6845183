/*
 * TypeScript looks for excess properties only in a literal that is assigned straight to a type.
 * These types instead take the type that it inferred for a value and walk it beside the spec's.
 * Each walk yields the rest of a message (`.products[].nmae is not a declared field`), or `never`.
 */
import type { PossibleArms } from './arms.js';
import type {
  MeantKey,
  Missing,
  MissingOneOf,
  NotAllowed,
  NotDeclared,
  WrongValue,
} from './messages.js';
import type {
  FieldOf,
  IsSame,
  ItemOf,
  List,
  MissingKey,
  ObjectArms,
  OneOf,
  Otherwise,
  RequiredKey,
  Scalar,
  Shared,
} from './parts.js';

export type Problems<Value, Spec> = Undeclared<Value, Spec, []> | Misfit<Value, Spec, []>;

type Under<Key, Problem> = `.${Key & (string | number)}${Problem & string}`;
type InItems<Problem> = `[]${Problem & string}`;

/** Counts levels, so that the walk of a recursive type ends. The outbound guard goes further. */
type Depth = 0[];
type MaxDepth = 16;

/** Objects that are no JSON, so that their keys are not worth a message. */
type Opaque = ((...values: never) => unknown) | Date | PromiseLike<unknown> | bigint | void;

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
          : Value extends Opaque
            ? Value extends Spec
              ? WrongValue<Value, Spec>
              : never
            : UndeclaredInObject<Value, PossibleArms<Value, ObjectArms<Spec>>, [...Level, 0]>;

type UndeclaredInObject<Value, Arms, Level extends Depth, Key = keyof Value> = [Arms] extends [
  never,
]
  ? never
  : Key extends keyof Value
    ? Value[Key] extends undefined
      ? never
      : [FieldOf<Arms, Key>] extends [never]
        ? Under<Key, NotDeclared<Key, Value, Arms>>
        : Under<Key, Undeclared<Value[Key], FieldOf<Arms, Key>, Level>>
    : never;

/** `Offered` is what any arm of the enclosing union takes here: a wrong tag is told of all. */
type Misfit<Value, Spec, Level extends Depth, Offered = Spec> = [Value] extends [Spec]
  ? never
  : Level['length'] extends MaxDepth
    ? ' has the wrong type'
    : Value extends Spec
      ? never
      : Value extends List
        ? MisfitInList<Value, Spec, [...Level, 0]>
        : Value extends Scalar | Opaque
          ? WrongValue<Value, Value extends Offered ? Spec : Offered>
          : [ObjectArms<Spec>] extends [never]
            ? WrongValue<Value, Spec>
            : MisfitInObject<Value, ObjectArms<Spec>, [...Level, 0]>;

/** A readonly array passes, since a reply is only read. A tuple must fit as it is. */
type MisfitInList<Value extends List, Spec, Level extends Depth> = [...Value] extends Spec
  ? never
  : ItemOf<Spec>[] extends Spec
    ? InItems<Misfit<Value[number], ItemOf<Spec>, Level>>
    : [ItemOf<Spec>] extends [never]
      ? WrongValue<Value, Spec>
      : ' has the wrong items: check their number and types';

type MisfitInObject<Value, All, Level extends Depth, Arms = PossibleArms<Value, All>> =
  MisfitByArm<Value, Arms, All, Level> extends infer ByArm extends [unknown]
    ? [never] extends Extract<ByArm, [never]>
      ? never
      : Clearest<ByArm, MissingByArm<Value, Arms>, All>
    : never;

/** The problems that all arms share; else the fields that would complete each; else one arm's. */
type Clearest<ByArm extends [unknown], Lacks extends [unknown], All> = [Shared<ByArm>] extends [
  never,
]
  ? [never] extends Extract<Lacks, [never]>
    ? Extract<OneOf<ByArm>, [unknown]>[0]
    : Otherwise<Missing<Shared<Lacks>, FieldOf<All, Shared<Lacks>>>, MissingOneOf<Lacks>>
  : Shared<ByArm>;

type MissingByArm<Value, Arms> = Arms extends unknown ? [MissingKey<Value, Arms>] : never;

type MisfitByArm<Value, Arms, All, Level extends Depth> = Arms extends unknown
  ? [MissingInArm<Value, Arms, All> | MisfitInFields<Value, Arms, All, Level>]
  : never;

/** A misspelt required field is one mistake, so it is not also reported as missing. */
type MissingInArm<Value, Arm, All> = [MissingKey<Value, Arm>] extends [never]
  ? never
  : Exclude<MissingKey<Value, Arm>, Misspelt<Value, Arm, All>> extends infer Keys
    ? Missing<Keys, FieldOf<Keys extends TagOf<All> ? All : Arm, Keys>>
    : never;
type TagOf<Arms> = RequiredKey<Pick<Arms, keyof Arms>>;
type Misspelt<Value, Arm, All, Key = keyof Value> = Key extends keyof Value
  ? Value[Key] extends undefined
    ? never
    : [FieldOf<All, Key>] extends [never]
      ? MeantKey<Key, Value, Arm>
      : never
  : never;

type MisfitInFields<
  Value,
  Arm,
  All,
  Level extends Depth,
  Key = keyof Value,
> = Key extends keyof Value & keyof Arm
  ? Under<
      Key,
      [Arm[Key]] extends [undefined]
        ? Value[Key] extends undefined
          ? never
          : NotAllowed
        : Misfit<Value[Key], Arm[Key] | Absence<Arm, Key>, Level, FieldOf<All, Key>>
    >
  : never;

/** An `undefined` is never sent, so a map may have one too. */
type Absence<Arm, Key> = Key extends RequiredKey<Arm> ? never : undefined;
