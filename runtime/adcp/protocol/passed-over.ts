import { type FieldTable, withoutUndeclared } from '../../fields/index.js';
import type { Issue } from '../../validation/issue.js';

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

/** Even a closed request schema must let these pass. */
export const ENVELOPE_POINTERS = new Set(ENVELOPE_FIELDS.map((name) => `/${name}`));

export function isEnvelopeField({ keyword, pointer }: Issue): boolean {
  return keyword === 'additionalProperties' && ENVELOPE_POINTERS.has(pointer);
}

/** For each object of a request that has an undeclared field within it: its copy without them. */
const declaredParts = new WeakMap<object, object>();

/** Lets a field list, which knows no schema, tell an undeclared field from one that it lacks. */
export function noteUndeclared(fields: FieldTable | undefined, request: object): void {
  if (fields) note(request, withoutUndeclared(fields, request));
}

/** Pruning copies only what it changes, so this follows only the way to undeclared fields. */
function note(sent: unknown, pruned: unknown): void {
  if (sent === pruned || typeof pruned !== 'object' || pruned === null) return;
  declaredParts.set(sent as object, pruned);
  for (const [key, part] of Object.entries(pruned)) note(Reflect.get(sent as object, key), part);
}

/** The request without the fields that its release does not declare, but with `kept` at its root. */
export function declaredPart(fields: FieldTable, request: object, kept: readonly string[]) {
  // Not the noted copy: a user's handler may have changed the request since.
  const declared = withoutUndeclared(fields, request);
  if (declared === request) return request;
  const others = Object.entries(request).filter(([key]) => kept.includes(key));
  return { ...Object.fromEntries(others), ...(declared as object) };
}

/** AdCP has readers ignore a field that their release does not declare. */
export function isPassedOver(holder: object, key: string): boolean {
  const declared = declaredParts.get(holder);
  const isUndeclared =
    declared !== undefined && Object.hasOwn(holder, key) && !Object.hasOwn(declared, key);
  return isUndeclared || ENVELOPE_FIELDS.includes(key);
}
