import { expectedAt } from '../advertise/expected.js';
import { fieldPath, summarise } from '../issue-text.js';
import { type JsonObject, memberOf, pointerKeys } from '../json.js';
import type { Issue } from '../validation/issue.js';
import type { WireSchema } from '../wire-schema.js';
import { jsonBytes } from './error-text.js';
import { ToolError } from './error.js';

export { fieldPath, summarise };

const MAX_SHAPES = 12;
const MAX_POINTER_LENGTH = 200;

/** What the shapes of one refusal may take, and each of them. Issues get the rest of an error, and come first. */
const MAX_SHAPES_BYTES = 2200;
const MAX_SHAPE_BYTES = 1000;

/** The message of any other issue says in full what would pass. */
const unexplained = new Set(['required', 'type', 'enum', 'anyOf', 'oneOf', 'additionalProperties']);

/** A request that its schema refused. */
export interface Refused {
  schema: WireSchema;
  request: unknown;
}

/** With `refused`, the error's details give the shape that would pass, where an issue does not. */
export function invalidRequest(found: readonly Issue[], refused?: Refused): ToolError {
  const issues = refused ? found.map((issue) => withAdvice(issue, refused.request)) : found;
  const expected = refused && expectedShapes(found, refused);
  return new ToolError('INVALID_REQUEST', `The request is not valid. ${summarise(issues)}`, {
    field: fieldPath(issues[0]?.pointer ?? '') || undefined,
    issues,
    details: expected && { expected },
  });
}

function withAdvice(issue: Issue, request: unknown): Issue {
  if (!isBlankAt(issue.pointer, request)) return issue;
  return { ...issue, message: `${issue.message}; if you have no value for it, leave it out` };
}

function isBlankAt(pointer: string, request: unknown): boolean {
  const value = pointerKeys(pointer).reduce(memberOf, request);
  return pointer !== '' && (value === null || value === '');
}

function expectedShapes(issues: readonly Issue[], { schema, request }: Refused) {
  // Several items of a list often have the same fault.
  const byField = new Map<string, Issue>();
  for (const issue of issues) {
    const { pointer, keyword } = issue;
    // `tools/list` has already shown the root.
    if (pointer === '' || pointer.length > MAX_POINTER_LENGTH || !unexplained.has(keyword))
      continue;
    const field = pointer.replaceAll(/\/\d+(?=\/|$)/g, '/');
    if (byField.size < MAX_SHAPES && !byField.has(field) && !isBlankAt(pointer, request)) {
      byField.set(field, issue);
    }
  }
  const named = [...byField.values()];
  const pointers = named.map(({ pointer }) => pointer);
  let room = MAX_SHAPES_BYTES;
  const entries = [...expectedAt(pointers, schema, request, MAX_SHAPE_BYTES * pointers.length)]
    .filter(
      ([pointer, shape]) => !named.some((each) => each.pointer === pointer && says(each, shape)),
    )
    .map(([pointer, shape]) => [fieldPath(pointer), shape] as const)
    .filter((entry) => jsonBytes(entry) <= room && (room -= jsonBytes(entry)) >= 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function says({ keyword, message }: Issue, { enum: values, ...shape }: JsonObject): boolean {
  if (Array.isArray(values)) return values.every((each) => message.includes(JSON.stringify(each)));
  return keyword === 'type' && !(shape['properties'] ?? shape['items'] ?? shape['anyOf']);
}
