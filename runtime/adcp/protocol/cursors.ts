// A cursor is `POSITION.LIST.TOOL`. The pagination helpers write the first two parts, and the
// pipeline the last, so that no list takes another's cursor for a place in its own order.
import { hash } from 'node:crypto';
import { ToolError } from '../../dispatch/error.js';
import { memberOf } from '../../json.js';

const MARK = 'after:';
const ENCODED_MARK = Buffer.from(MARK).toString('base64url');

const tagOf = (name: string) => hash('sha256', name, 'base64url').slice(0, 6);

export function writeCursor(position: string, list: string): string {
  return `${Buffer.from(MARK + position).toString('base64url')}.${tagOf(list)}`;
}

export function readCursor(cursor: string, list: string): string {
  const [position = '', listTag = tagOf(list)] = cursor.split('.', 2);
  if (!position.startsWith(ENCODED_MARK) || listTag !== tagOf(list)) throw invalidCursor();
  return Buffer.from(position, 'base64url').toString().slice(MARK.length);
}

export function withToolInCursor(tool: string, reply: unknown): unknown {
  const parts = cursorParts(reply);
  if (parts?.length !== 2) return reply;
  const { pagination } = reply as { pagination: object };
  const cursor = [...parts, tagOf(tool)].join('.');
  return { ...(reply as object), pagination: { ...pagination, cursor } };
}

export function checkCursorTool(tool: string, request: unknown): void {
  const toolTag = cursorParts(request)?.[2];
  if (toolTag !== undefined && toolTag !== tagOf(tool)) throw invalidCursor();
}

/** A cursor that a handler made in its own way has none. */
function cursorParts(message: unknown): string[] | undefined {
  const cursor = memberOf(memberOf(message, 'pagination'), 'cursor');
  return typeof cursor === 'string' && cursor.startsWith(ENCODED_MARK)
    ? cursor.split('.', 3)
    : undefined;
}

export function invalidCursor(): ToolError {
  return new ToolError('INVALID_REQUEST', 'The cursor is not one that this list gave out.', {
    field: 'pagination.cursor',
  });
}
