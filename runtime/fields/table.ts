/** The fields that a schema declares, at every depth. A function, so that tables can recur. */
export type FieldTable = () => Fields;

/** What one position holds. `open` is anything; an array lists the arms of a union. */
export type Fields = 'open' | FieldTable | ObjectFields | ListFields | Fields[];

export type Tag = string | number | boolean | null;

export interface ObjectFields {
  /** The declared fields that cannot hold an object. */
  plain?: string[];
  /** The other declared fields. */
  nested?: Record<string, Fields>;
  patterns?: [RegExp, Fields][];
  /** What any other key holds. Without it, the object is closed. */
  others?: Fields;
  /** In a union: a value can be this arm if it meets one of these. */
  when?: Condition[];
}

export interface Condition {
  /** The values that each of these keys may have, if present. */
  tags?: Record<string, Tag[]>;
  required?: string[];
  forbidden?: string[];
}

export interface ListFields {
  prefix?: Fields[];
  items: Fields;
}
