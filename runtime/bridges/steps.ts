export type Check = (value: unknown) => boolean;

/** A function stands for steps that contain themselves. */
export type StepsLink = Steps | (() => Steps);

/** What turns one value of a message into its form in another release. Generated. */
export interface Steps {
  /** The arms of a union, or the branches of an `if`. Each applies to the values that it selects. */
  cases?: { when?: Check; steps: StepsLink }[];
  /** The fields that the other release lacks. */
  drop?: string[];
  fields?: Record<string, StepsLink>;
  /** A map's values, under the keys that `when` selects. */
  entries?: { when: Check; steps: StepsLink }[];
  /** The keys of a map that the other release knows. */
  knownKeys?: Check;
  items?: StepsLink;
  /** The fields that the other release cannot do without, among those that may be left out. */
  required?: string[];
  /** How many items or fields the other release needs. */
  minSize?: number;
  demands?: Demand[];
}

/** Something that only the other release asks of a value. */
export interface Demand {
  isMet: Check;
  /** The name under which the user decides what happens otherwise. */
  gap: string;
  /** The field that it is about, if not the value itself. */
  key?: string;
  /** The name that `key` has in the release that the value comes from. */
  renames?: string;
  /** The value is one of several options, so a list can do without it. */
  isOption?: true;
}
