import type { AdcpContext } from 'adcp-codegen/runtime';
import type { GetMediaBuysRequest } from '../spec/index.js';
import { problem } from '../base/errors.js';
import { pageOfHeads } from '../db/pages.js';
import { findHeads, listHeads, loadBuys } from './store.js';

type Selection = Pick<GetMediaBuysRequest, 'media_buy_ids' | 'status_filter' | 'pagination'>;

/**
 * One page of the buys that a request names, or else of those in its statuses. `extraBytes` is
 * what the caller will read for each buy beside its row.
 */
export async function selectBuys(selection: Selection, context: AdcpContext, extraBytes = 0) {
  const statuses = selection.status_filter && [selection.status_filter].flat();
  const { media_buy_ids: ids } = selection;
  const { items, pagination } = await pageOfHeads(selection.pagination, {
    list: ids ? 'named' : 'newest',
    async load(after, limit) {
      const heads = ids
        ? await namedHeads(ids, { after, limit }, context)
        : await listHeads(context, statuses ?? ['active'], { after, limit });
      return heads.map((head) => ({ ...head, bytes: head.bytes + extraBytes }));
    },
    key: (head) => head.position,
  });
  const found = await loadBuys(
    context,
    items.map((head) => head.id),
  );
  if (!ids) return { buys: found, pagination, errors: [] };

  const foundIds = new Set(found.map((buy) => buy.id));
  const missing = items.filter((head) => !foundIds.has(head.id));
  return {
    buys: found.filter((buy) => statuses?.includes(buy.status) ?? true),
    pagination,
    errors: missing.map(({ position }) =>
      problem('MEDIA_BUY_NOT_FOUND', 'There is no such media buy.', `media_buy_ids[${position}]`),
    ),
  };
}

/** A head for each id, found or not. Its position is its first place in the request. */
async function namedHeads(
  ids: string[],
  { after = '-1', limit }: { after?: string; limit: number },
  context: AdcpContext,
) {
  const places = new Map<string, number>();
  for (const [place, id] of ids.entries()) if (!places.has(id)) places.set(id, place);
  const wanted = [...places].filter(([, place]) => place > Number(after)).slice(0, limit);
  const heads = await findHeads(
    context,
    wanted.map(([id]) => id),
  );
  return wanted.map(([id, place]) => ({
    id,
    position: String(place),
    bytes: heads.get(id)?.bytes ?? 0,
  }));
}
