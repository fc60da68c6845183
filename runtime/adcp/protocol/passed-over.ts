import { type FieldTable, pruneUndeclared } from '../../fields/index.js';
import { pointerKeys } from '../../json.js';

/** Buyers send these to every tool, whether or not its schema declares them. */
export const ENVELOPE_FIELDS = [
  'idempotency_key',
  'context',
  'context_id',
  'governance_context',
  'push_notification_config',
  'adcp_version',
  'adcp_major_version',
];

const undeclaredKeys = new WeakMap<object, Set<string>>();

/** Lets a field list, which knows no schema, tell an undeclared field from one that it lacks. */
export function noteUndeclared(fields: FieldTable | undefined, request: object): void {
  for (const { pointer } of fields ? pruneUndeclared(fields, request).undeclared : []) {
    const keys = pointerKeys(pointer);
    const key = keys.pop()!;
    const holder = keys.reduce((value, each) => Reflect.get(value, each) as object, request);
    undeclaredKeys.set(holder, (undeclaredKeys.get(holder) ?? new Set<string>()).add(key));
  }
}

/** AdCP has readers ignore a field that their release does not declare. */
export function isPassedOver(holder: object, key: string): boolean {
  return ENVELOPE_FIELDS.includes(key) || (undeclaredKeys.get(holder)?.has(key) ?? false);
}
