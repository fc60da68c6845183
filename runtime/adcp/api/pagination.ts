import { isRecord } from '../../json.js';
import { invalidCursor, readCursor, writeCursor } from '../protocol/cursors.js';
import { jsonSize } from '../protocol/sizes.js';

export interface PaginationRequest {
  max_results?: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  /** The reply's `pagination`. It has a cursor exactly when there is more. */
  pagination: { has_more: boolean; cursor?: string; total_count?: number };
}

export interface PageOptions<Item> {
  /** Names the list or its order, where a tool has several. Another's cursor is refused. */
  list?: string;
  /** A page ends before the item that would take it past this, but holds at least one. Default 1,000,000. */
  maxBytes?: number;
  /** What an item adds to the reply. Default: its own size as JSON. */
  bytes?(item: Item): number;
}

export interface PageSource<Item> extends PageOptions<Item> {
  /** Up to `limit` items in a fixed order, starting past the one whose key is `after`. */
  load(after: string | undefined, limit: number): Promise<Item[]>;
  key(item: Item): string;
  /** The largest `limit`, since rows may be large. Raise it for small ones. Default 16. */
  batchSize?: number;
}

const DEFAULT_PAGE_SIZE = 50;
const DEFAULT_MAX_BYTES = 1_000_000;
const DEFAULT_BATCH_SIZE = 16;

/** One page of a query. Its cost does not grow with the number of rows before it. */
export async function paginateQuery<Item>(
  request: PaginationRequest | undefined,
  source: PageSource<Item>,
): Promise<Page<Item>> {
  const { list = 'by key', batchSize = DEFAULT_BATCH_SIZE } = source;
  const page = new PageFiller(request, source);
  const { items } = page;
  let after = request?.cursor === undefined ? undefined : readCursor(request.cursor, list);
  for (;;) {
    // One more than fits tells whether there is more.
    const limit = Math.min(batchSize, page.size - items.length + 1);
    const batch = await source.load(after, limit);
    const isFull = !batch.every((item) => page.add(item));
    if (!isFull && batch.length < limit) return { items, pagination: { has_more: false } };
    after = source.key(items.at(-1)!);
    if (isFull) return { items, pagination: { has_more: true, cursor: writeCursor(after, list) } };
  }
}

/** One page of a list that is already in memory. */
export function paginate<Item>(
  request: PaginationRequest | undefined,
  all: readonly Item[],
  options: PageOptions<Item> = {},
): Page<Item> {
  const { list = 'by position' } = options;
  const start = request?.cursor === undefined ? '0' : readCursor(request.cursor, list);
  if (!/^\d+$/.test(start)) throw invalidCursor();
  const page = new PageFiller(request, options);
  let end = Number(start);
  while (end < all.length && page.add(all[end]!)) end++;
  const more = end < all.length && { cursor: writeCursor(String(end), list) };
  return {
    items: page.items,
    pagination: { has_more: Boolean(more), ...more, total_count: all.length },
  };
}

/** A catalogue lists the same frozen items again and again. */
const knownSizes = new WeakMap<object, number>();

class PageFiller<Item> {
  readonly items: Item[] = [];
  readonly size: number;
  readonly #options: PageOptions<Item>;
  #room: number;

  constructor(request: PaginationRequest | undefined, options: PageOptions<Item>) {
    this.size = Math.max(1, request?.max_results ?? DEFAULT_PAGE_SIZE);
    this.#options = options;
    this.#room = options.maxBytes ?? DEFAULT_MAX_BYTES;
  }

  /** Says whether there was room for the item. */
  add(item: Item): boolean {
    if (this.items.length === this.size) return false;
    this.#room -= this.#options.bytes?.(item) ?? this.#measure(item);
    if (this.#room < 0 && this.items.length > 0) return false;
    this.items.push(item);
    return true;
  }

  #measure(item: Item): number {
    const { maxBytes = DEFAULT_MAX_BYTES } = this.#options;
    const enough = Math.max(maxBytes, DEFAULT_MAX_BYTES);
    if (!isRecord(item) || Object.isFrozen(item)) return sizeOf(item, enough);
    // A copy such as `{ ...product, note }` still shares its fields with the frozen original.
    let bytes = '{}'.length;
    for (const key in item) bytes += key.length + '"":'.length + sizeOf(item[key], enough - bytes);
    return bytes;
  }
}

function sizeOf(value: unknown, enough: number): number {
  if (typeof value !== 'object' || value === null) return jsonSize(value, enough);
  const known = knownSizes.get(value);
  if (known !== undefined) return known;
  const bytes = jsonSize(value, enough);
  if (bytes <= enough && Object.isFrozen(value)) knownSizes.set(value, bytes);
  return bytes;
}
