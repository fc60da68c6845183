/** The fields that a schema declares, at every depth. A function, so that tables can recur. */
export type FieldTable = () => Fields;

export type Fields = FieldsOf<FieldTable>;

/** What one position holds. `open` is anything; an array lists the arms of a union. */
export type FieldsOf<Table> =
  'open' | Table | ObjectFields<Table> | ListFields<Table> | FieldsOf<Table>[];

export interface ObjectFields<Table = FieldTable> {
  /** In a union: a value can be this arm if it meets one of these. */
  when?: Condition[];
  /** The declared fields that cannot hold an object. One string of words is cheaper for `tsc`. */
  plain?: string | string[];
  /** The other declared fields. */
  nested?: Record<string, FieldsOf<Table>>;
  patterns?: { source: string; flags: string; holds: FieldsOf<Table> }[];
  /** What any other key holds. Without it, the object is closed. */
  others?: FieldsOf<Table>;
  /** Other keys are kept, but one that is nearly a declared name is reported. */
  lenient?: true;
}

export interface ListFields<Table = FieldTable> {
  prefix?: FieldsOf<Table>[];
  items: FieldsOf<Table>;
}

export type Tag = string | number | boolean | null;

export interface Condition {
  /** The values that each of these keys may have, if present. */
  tags?: Record<string, Tag[]>;
  required?: string[];
  forbidden?: string[];
  unless?: Exclusion[];
}

/** Values that the field at this path cannot have. */
export interface Exclusion {
  path: string[];
  values: Tag[];
}
