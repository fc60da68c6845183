import type { FittingArms } from './exact/arms.js';
import type { Marks } from './exact/marks.js';
import type { Loose, ObjectArms, Otherwise } from './exact/parts.js';
import type { Problems } from './exact/problems.js';

export type { Loose };

/**
 * `unknown` if `Value` fits `Spec` and has no undeclared field. Otherwise, what is wrong. Make it
 * the type of `this`: that is the one place where TypeScript prints no long type beside a message.
 */
export type Exact<Value, Spec> = Complaint<Problems<Settled<Value>, Spec>>;

type Settled<Value> = Value extends Promise<infer Promised> ? Promised : Value;
type Complaint<Problem> = [Problem] extends [never] ? unknown : Sentence<Problem & string>;
type Sentence<Rest extends string> = Rest extends `.${infer Path}` ? Path : `value${Rest}`;

/**
 * The type of a parameter that `Exact` judges. `Value` is inferred from the argument, through the
 * last branch, which is never taken. The editor sees only `Spec`, so it completes the spec's fields
 * and shows their descriptions. Declare `Value extends Loose = never`.
 */
export type Hinted<Value, Spec> = [Value] extends [never]
  ? Spec
  : [Value] extends [unknown]
    ? MeantArms<Settled<Value>, Spec> | Loose
    : Value;

/** What a handler returns. */
export type Returned<Value, Spec> = [Value] extends [never]
  ? Spec | Promise<Spec>
  : [Value] extends [unknown]
    ? MeantArms<Settled<Value>, Spec> | Promise<MeantArms<Settled<Value>, Spec>> | Loose
    : Value;

/** Hover shows a field's description only where one arm is left that declares it. */
type MeantArms<Value, Spec> = Otherwise<FittingArms<Value, ObjectArms<Spec>>, Spec>;

/** Like `NoInfer`, which would hide from the editor and the errors that `Spec` is a union. */
export type Given<Spec> = [Awaited<Spec>][Spec extends unknown ? 0 : never];

/** An AdCP response as a handler returns it: the runtime adds `status: 'completed'`. */
export type AdcpReply<Response> = Response extends { status: infer Status }
  ? 'completed' extends Status
    ? { [Key in keyof Response as Exclude<Key, 'status'>]: Response[Key] } & { status?: Status }
    : Response
  : Response;

/**
 * Checks a value against the type that is expected of it, and returns it unchanged. An error in a
 * literal is reported on its own line. An annotation makes the compiler forget a value's own
 * fields, so use this also where one applies: `const product: Product = exact(row)`.
 */
export function exact<Spec, const Value extends Loose = never>(
  this: unknown extends Marks<Value, Awaited<Spec>> ? Exact<Value, Awaited<Spec>> : unknown,
  value: unknown extends Marks<Value, Awaited<Spec>>
    ? Hinted<Value, Given<Spec>>
    : Extract<Given<Marks<Value, Awaited<Spec>>>, object>,
  // Checked last, so it speaks only of a marked field that was not written in place.
  ...nothing: [] & NoInfer<Exact<Value, Awaited<Spec>>>
): Spec;
export function exact(value: unknown, ..._nothing: unknown[]): unknown {
  return value;
}
