import { memberOf, recordOf } from '../json.js';
import { InvalidReplyError } from './errors.js';

/** Calls a tool again with each reply's cursor, until a reply says that there is no more. */
export async function* pagesOf(
  name: string,
  call: (request: object) => Promise<unknown>,
  request: { pagination?: object },
): AsyncGenerator {
  const seen = new Set<string>();
  for (let next = request; ;) {
    const page = await call(next);
    const { has_more: hasMore, cursor } = recordOf(memberOf(page, 'pagination'));
    yield page;
    if (hasMore !== true) return;
    // Stopping here in silence would pass a part off as the whole, and going on would never end.
    if (typeof cursor !== 'string' || seen.has(cursor)) {
      const message = 'must be a new cursor while has_more is true';
      throw new InvalidReplyError(
        name,
        [{ pointer: '/pagination/cursor', keyword: 'required', message }],
        page,
      );
    }
    seen.add(cursor);
    next = { ...request, pagination: { ...request.pagination, cursor } };
  }
}
