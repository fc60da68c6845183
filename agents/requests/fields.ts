import { refuseUnsupported, unsupportedFields } from 'adcp-codegen/runtime';
import { problem, type Problem } from '../base/errors.js';
import {
  coreFields,
  type FieldChanges,
  type FieldLists,
  type Subjects,
} from '../model/field-lists.js';
import type { Seller } from '../model/services.js';
import { releaseFields } from '../model/release-fields.js';

export function fieldListsWith(changes: FieldChanges = {}): FieldLists {
  const layers: Partial<Record<string, object>>[] = [coreFields, releaseFields, changes];
  const subjects = Object.keys({ ...coreFields, ...releaseFields });
  const lists = subjects.map((each) => [
    each,
    Object.assign({}, ...layers.map((layer) => layer[each])),
  ]);
  return Object.fromEntries(lists) as FieldLists;
}

/** A buyer must not believe that an order was honoured when part of it was ignored. */
export function checkFields<Subject extends keyof Subjects>(
  subject: Subject,
  value: Subjects[Subject] | Subjects[Subject][] | undefined,
  { services }: Seller,
  path?: string,
): void {
  refuseUnsupported<unknown>(value, services.fields[subject], path);
}

/** A read goes on without such a field, and says so. */
export function fieldWarnings<Subject extends keyof Subjects>(
  subject: Subject,
  request: Subjects[Subject],
  { services }: Seller,
): Problem[] {
  return unsupportedFields<unknown>(request, services.fields[subject]).map((field) =>
    problem('UNSUPPORTED_FEATURE', 'This field was not applied.', field),
  );
}

/**
 * Only the fields that the subject's list names. A request that is passed on as another kind must
 * not bring along a field which that kind reads, and which nothing has checked.
 */
export function listedFields<Subject extends keyof Subjects>(
  subject: Subject,
  value: Subjects[Subject],
  { services }: Seller,
): Subjects[Subject] {
  const entries = Object.entries(value).filter(([key]) =>
    Object.hasOwn(services.fields[subject], key),
  );
  return Object.fromEntries(entries) as Subjects[Subject];
}
