// The words of the compile-time check. Each message follows a path: `products[].nmae`.
import type { List, MissingKey, OneOf, Otherwise, Scalar } from './parts.js';
import type { Likely } from './spelling.js';

export type NotDeclared<Key, Value, Arms> = ` is not a declared field: ${Otherwise<
  `did you mean ${MeantKey<Key, Value, Arms>}?`,
  'ext' extends AllowedKey<Arms> ? 'remove it, or move it into ext' : 'remove it'
>}`;

/** A required field that the value lacks is the best guess. */
export type MeantKey<Key, Value, Arms> = Otherwise<
  Likely<Key, Arms extends unknown ? MissingKey<Value, Arms> : never>,
  Likely<Key, AllowedKey<Arms>>
>;
type AllowedKey<Arms> = Arms extends unknown
  ? keyof { [Key in keyof Arms as Arms[Key] extends undefined ? never : Key]: 0 }
  : never;

export type Missing<Keys, Field> = [Keys] extends [never]
  ? never
  : [Keys] extends [OneOf<Keys>]
    ? `.${Keys & string} is missing: add ${Expected<Field>}`
    : ` lacks required fields: add ${Joined<Keys, ' and '>}`;

/** `Alternatives` has, for each arm, the keys that it lacks. */
export type MissingOneOf<Alternatives extends [unknown]> = ` needs ${Joined<
  Alternatives extends unknown ? Joined<Alternatives[0], ' with '> : never,
  ' or '
>}`;

export type NotAllowed = ' is not allowed beside the other fields: remove it';

export type WrongValue<Value, Spec> = [Spec] extends [undefined]
  ? NotAllowed
  : Value extends undefined | void
    ? ` may be undefined, but must be ${Expected<Spec>}`
    : Value extends PromiseLike<unknown>
      ? ' is a promise: await it'
      : Value extends string
        ? WrongString<Value, Spec>
        : ` must be ${Expected<Spec>}, not ${Found<Value, Spec>}${Remedy<Value, Spec>}`;

type WrongString<Value extends string, Spec> = [Extract<Spec, string>] extends [never]
  ? ` must be ${Expected<Spec>}, not a string`
  : string extends Value
    ? ` must be ${Expected<Spec>}, not any string: try \`as const\``
    : ` cannot be '${Value}': ${Otherwise<
        `did you mean '${Likely<Value, Spec>}'?`,
        `use ${Expected<Spec>}`
      >}`;

type Remedy<Value, Spec> = Value extends Date
  ? string extends Spec
    ? ': call toISOString()'
    : ''
  : Value extends null
    ? undefined extends Spec
      ? ': add `?? undefined`'
      : ''
    : '';

type Found<Value, Spec> = Value extends Date
  ? 'a Date'
  : Value extends bigint
    ? 'a bigint'
    : Value extends (...values: never) => unknown
      ? 'a function'
      : [Value, Extract<Spec, number>] extends [number, never]
        ? 'a number'
        : Described<Value>;

type Expected<Spec> = unknown extends Spec
  ? 'any value'
  : Joined<Described<Exclude<Spec, undefined>>, ' or '>;

type Described<Type> = Type extends Scalar
  ? string extends Type
    ? 'a string'
    : number extends Type
      ? 'a number'
      : Literal<Type>
  : Type extends List
    ? 'an array'
    : 'an object';

/** An `&` of two unions leaves members such as `true & Options`, which no value is. */
type Literal<Type extends Scalar> = Type extends object
  ? never
  : Type extends string
    ? `'${Type}'`
    : `${Type}`;

/** A long list would bury the message, and completion shows the rest. */
type MaxListed = 5;

type Joined<Words, Last extends string, Listed extends 0[] = [], Word = OneOf<Words>> = [
  Words,
] extends [Word]
  ? Word & string
  : [...Listed, 0]['length'] extends MaxListed
    ? `${Word & string}, …`
    : Exclude<Words, Word> extends infer Rest
      ? `${Word & string}${[Rest] extends [OneOf<Rest>] ? Last : ', '}${Joined<Rest, Last, [...Listed, 0]>}`
      : never;
