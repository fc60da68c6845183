// Small type functions that the checks share.

export type List = readonly unknown[];
export type Scalar = string | number | boolean | null | undefined;

/** Any value. Unlike `unknown`, it does not swallow the other members of a union. */
export type Loose = {} | null | undefined | void;

export type KeyOf<Arms> = Arms extends unknown ? keyof Arms : never;
export type ItemOf<Spec> = Spec extends List ? Spec[number] : never;
export type ObjectArms<Spec> = Exclude<Spec, Scalar | List>;

/** What the key holds in any of the arms; `never` if none declares it. */
export type FieldOf<Arms, Key> = Arms extends unknown
  ? Key extends keyof Arms
    ? Arms[Key]
    : never
  : never;

export type RequiredKey<Arm> = keyof {
  [Key in keyof Arm as Record<never, never> extends Pick<Arm, Key> ? never : Key]: 0;
};
export type MissingKey<Value, Arm> = Exclude<RequiredKey<Arm>, keyof Value>;

export type Otherwise<First, Second> = [First] extends [never] ? Second : First;

/** Compares by identity, which costs nothing for a value that already has the spec's type. */
export type IsSame<A, B> =
  (<T>() => T extends A ? 1 : 0) extends <T>() => T extends B ? 1 : 0 ? true : false;

/** What the contents of all the boxes in a union have in common. */
export type Shared<Boxes extends [unknown]> = (
  Boxes extends unknown ? (content: Boxes[0]) => void : never
) extends (content: infer Content) => void
  ? Content
  : never;

/** One member of a union. An intersection of functions is inferred from its last one. */
export type OneOf<Union> =
  Shared<Union extends unknown ? [() => Union] : never> extends () => infer Last ? Last : never;
