import type { FieldsOf } from '../../../runtime/fields/table.js';
import { isRecord } from '../../../runtime/json.js';
import type { NamedNode } from '../../model/types.js';

/** Stands for the table with this key. */
export interface Reference {
  $table: string;
}

/** A guard table as plain JSON, so that it can be kept between runs. */
export type Draft = FieldsOf<Reference>;

/** One schema's table and those of the unnamed schemas within it, by key. */
export type Fragment = Record<string, { path: string[]; fields: Draft }>;

export function keyOf({ document, name }: NamedNode): string {
  return `${document.path}#${name}`;
}

/** A field that is called `$table` holds `'open'` or an object, never a key. */
export function isReference(value: unknown): value is Reference {
  return isRecord(value) && typeof value['$table'] === 'string' && value['$table'] !== 'open';
}
