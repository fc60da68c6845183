import { ToolError } from '../../dispatch/error.js';

export interface PaginationRequest {
  max_results?: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  /** The reply's `pagination`. It has a cursor exactly when there is more. */
  pagination: { has_more: boolean; cursor?: string; total_count?: number };
}

export interface PageSource<Item> {
  /** Up to `limit` items in a fixed order, starting past the one whose key is `after`. */
  load(after: string | undefined, limit: number): Promise<Item[]>;
  key(item: Item): string;
}

const DEFAULT_PAGE_SIZE = 50;
const CURSOR_MARK = 'after:';

/** One page of a query. Its cost does not grow with the number of rows before it. */
export async function paginateQuery<Item>(
  request: PaginationRequest | undefined,
  source: PageSource<Item>,
): Promise<Page<Item>> {
  const size = request?.max_results ?? DEFAULT_PAGE_SIZE;
  const loaded = await source.load(readCursor(request), size + 1);
  const items = loaded.slice(0, size);
  return { items, pagination: follow(loaded.length > size && source.key(items.at(-1)!)) };
}

/** One page of a list that is already in memory. */
export function paginate<Item>(
  request: PaginationRequest | undefined,
  all: readonly Item[],
): Page<Item> {
  const start = readOffset(request);
  const end = start + (request?.max_results ?? DEFAULT_PAGE_SIZE);
  return {
    items: all.slice(start, end),
    pagination: { ...follow(end < all.length && String(end)), total_count: all.length },
  };
}

function follow(position: string | false): Page<unknown>['pagination'] {
  if (position === false) return { has_more: false };
  return { has_more: true, cursor: Buffer.from(CURSOR_MARK + position).toString('base64url') };
}

function readOffset(request: PaginationRequest | undefined): number {
  const position = readCursor(request) ?? '0';
  if (!/^\d+$/.test(position)) throw invalidCursor();
  return Number(position);
}

function readCursor(request: PaginationRequest | undefined): string | undefined {
  if (request?.cursor === undefined) return undefined;
  const text = Buffer.from(request.cursor, 'base64url').toString();
  if (!text.startsWith(CURSOR_MARK)) throw invalidCursor();
  return text.slice(CURSOR_MARK.length);
}

export function invalidCursor(): ToolError {
  return new ToolError('INVALID_REQUEST', 'The cursor is not one that this tool gave out.', {
    field: 'pagination.cursor',
  });
}
