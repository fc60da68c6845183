import { type AdcpContext, paginate, paginateQuery } from 'adcp-codegen/runtime';
import type { GetMediaBuysRequest } from '../../types/media-buy/get-media-buys-request.js';
import { problem } from '../base/errors.js';
import { findBuys, listBuys, positionOf } from './store.js';

type Selection = Pick<GetMediaBuysRequest, 'media_buy_ids' | 'status_filter' | 'pagination'>;

/** One page of the buys that a request names, or else of those in its statuses. */
export async function selectBuys(selection: Selection, context: AdcpContext) {
  const statuses = selection.status_filter && [selection.status_filter].flat();
  const ids = selection.media_buy_ids;
  if (!ids) {
    const { items, pagination } = await paginateQuery(selection.pagination, {
      load: (after, limit) => listBuys(context, statuses ?? ['active'], { after, limit }),
      key: positionOf,
    });
    return { buys: items, pagination, errors: [] };
  }

  const page = paginate(selection.pagination, [...new Set(ids)]);
  const found = await findBuys(context, page.items);
  const missing = page.items.filter((id) => !found.some((buy) => buy.id === id));
  return {
    buys: found.filter((buy) => statuses?.includes(buy.status) ?? true),
    pagination: { ...page.pagination, total_count: undefined },
    errors: missing.map((id) =>
      problem(
        'MEDIA_BUY_NOT_FOUND',
        'There is no such media buy.',
        `media_buy_ids[${ids.indexOf(id)}]`,
      ),
    ),
  };
}
