import { expectedAt } from '../advertise/expected.js';
import { pointerKeys } from '../json.js';
import type { Issue } from '../validation/issue.js';
import type { WireSchema } from '../wire-schema.js';
import { fitMessage, jsonBytes } from './error-text.js';
import { ToolError } from './error.js';

const maxIssuesInMessage = 3;
const maxPointerLength = 200;

/** What an AdCP error can hold of message, issues and details together. Issues get up to half. */
const maxExplanationBytes = 1650;

/** This many issues always fill their half. */
const maxIssuesMeasured = 20;

/** `/packages/0/budget` as `packages[0].budget`. */
export function fieldPath(pointer: string): string {
  return pointerKeys(pointer)
    .map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : index === 0 ? key : `.${key}`))
    .join('');
}

export function summarise(issues: readonly Pick<Issue, 'pointer' | 'message'>[]): string {
  const shown = issues
    .slice(0, maxIssuesInMessage)
    .map(({ pointer, message }) => (pointer ? `${fieldPath(pointer)}: ${message}` : message));
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`);
  return shown.join('; ');
}

/** A request that its schema refused. */
export interface Refused {
  schema: WireSchema;
  request: unknown;
}

/** With `refused`, the error's details give the schema of each field that the message names. */
export function invalidRequest(issues: readonly Issue[], refused?: Refused): ToolError {
  const message = `The request is not valid. ${summarise(issues)}`;
  const field = fieldPath(issues[0]?.pointer ?? '') || undefined;
  const room = maxExplanationBytes - jsonBytes([fitMessage(message), field]);
  const left = room - Math.min(room / 2, jsonBytes(issues.slice(0, maxIssuesMeasured)));
  const expected = refused && expectedShapes(issues, refused, left);
  return new ToolError('INVALID_REQUEST', message, {
    field,
    issues,
    details: expected && { expected },
  });
}

function expectedShapes(issues: readonly Issue[], { schema, request }: Refused, maxBytes: number) {
  const pointers = issues
    .slice(0, maxIssuesInMessage)
    .map(({ pointer }) => pointer)
    // `tools/list` has already shown the root.
    .filter((pointer) => pointer !== '' && pointer.length <= maxPointerLength);
  const shapes = expectedAt(pointers, schema, request, maxBytes - jsonBytes(pointers));
  const entries = Array.from(shapes, ([pointer, shape]) => [fieldPath(pointer), shape] as const);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
