import type { FieldTable } from '../fields/index.js';
import type { Issue } from '../validation/issue.js';
import type { WireSchema } from '../wire-schema.js';
import type { Steps } from './steps.js';

/**
 * What happens to a value that the other release cannot hold.
 *
 * - A function gives the value to use, or `undefined` to leave it out. It also gets the object that
 *   holds the value.
 * - `omit` leaves it out. If the other release requires it, what holds it is left out too.
 * - `refuse` fails the call.
 */
export type Decision<From = never, To = unknown, Holder = never> =
  'omit' | 'refuse' | ((value: From, holder: Holder) => To | undefined);

/** Functions for a tool's whole messages, for a change of meaning that no schema shows. */
export interface ToolFunctions<Request = never, Reply = never, EarlierReply = never> {
  /** Gets a request that is already lifted to the newest release, and the one that was sent. */
  request?: (request: Request, sent: Readonly<Record<string, unknown>>) => NoValue<Request>;
  /** Gets the lowered reply, and the one that it was made from. */
  reply?: (lowered: EarlierReply, reply: Reply) => NoValue<EarlierReply>;
}

type NoValue<Value> = [Value] extends [never] ? unknown : Value;

/** What a bridge file exports. The generated `Bridge` type says the same for one release. */
export interface BridgeFunctions {
  requests?: Readonly<Record<string, Decision | undefined>>;
  replies?: Readonly<Record<string, Decision | undefined>>;
  tools?: Readonly<Record<string, ToolFunctions | undefined>>;
  errorCodes?: Readonly<Record<string, string | undefined>>;
  webhook?: (payload: Record<string, unknown>) => object;
}

export interface EarlierMessage {
  validate: (value: unknown) => Issue[];
  schema: WireSchema;
  /** Absent if the message needs no change. */
  steps?: Steps;
}

export interface EarlierTool {
  request: EarlierMessage;
  response: EarlierMessage & { fields: FieldTable };
  envelope: readonly ('status' | 'context' | 'adcp_version' | 'replayed')[];
}

/** What the generated `releases/X.Y.ts` says about a release before the newest. */
export interface EarlierRelease {
  /** The full version: `3.0.25`. */
  version: string;
  /** The newest release's codes that this one lacks. */
  unknownErrorCodes: readonly string[];
  tools: Readonly<Record<string, EarlierTool>>;
  /** The user's bridge file, for messages. */
  file: string;
  /** Where two decide the same gap, the later one counts. */
  functions: () => readonly BridgeFunctions[];
}

/** The type at a path, where `[]` is any item and `*` any value of a map. */
export type At<Value, Path extends string[]> = Path extends [
  infer Key,
  ...infer Rest extends string[],
]
  ? At<Member<Value, Key>, Rest>
  : Value;

type Member<Value, Key> = Value extends readonly (infer Item)[]
  ? Key extends '[]'
    ? Item
    : never
  : Value extends object
    ? Key extends '*'
      ? NonNullable<Value[keyof Value]>
      : Key extends keyof Value
        ? Exclude<Value[Key], undefined>
        : never
    : never;
