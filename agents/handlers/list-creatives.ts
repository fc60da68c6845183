import { listCreatives } from '../spec/index.js';
import { readAssignments } from '../creatives/assignments.js';
import { canListByKind } from '../creatives/format-check.js';
import { countCreatives, matchingCreatives } from '../creatives/query.js';
import type { Creative } from '../model/creative.js';
import { loadPage } from '../creatives/store.js';
import { bodyBytes, pageOfHeads } from '../db/pages.js';
import { refuseAny } from '../base/errors.js';

const SORT_COLUMNS = {
  created_date: 'position',
  updated_date: 'updated_at',
  name: 'name',
  status: 'status',
} as const;

export default listCreatives.implement(async (request, context) => {
  const { field: wanted = 'created_date', direction = 'desc' } = request.sort ?? {};
  // `sort_applied` tells the buyer of this stand-in.
  const field = wanted === 'assignment_count' ? 'created_date' : wanted;
  const column = SORT_COLUMNS[field];
  const { filters = {} } = request;
  refuseAny(filters, ['indicator_types', 'format_kinds', 'asset_types'], 'filters.');
  const sorted = matchingCreatives(context, filters)
    .select(['scope', 'id', 'position', bodyBytes, `${column} as sorted_by`])
    .orderBy(column, direction)
    .$if(column !== 'position', (query) => query.orderBy('position', direction));

  const { items, pagination } = await pageOfHeads(request.pagination, {
    list: `${field} ${direction}`,
    load: (after: string | undefined, limit: number) => {
      if (after === undefined) return sorted.limit(limit).execute();
      const [position = '', ...value] = after.split(' ');
      const beyond = direction === 'desc' ? '<' : '>';
      return sorted
        .where((eb) =>
          eb(eb.refTuple(column, 'position'), beyond, eb.tuple(value.join(' '), position)),
        )
        .limit(limit)
        .execute();
    },
    key: (row) => `${row.position} ${row.sorted_by}`,
  });
  const count = await countCreatives(context, filters);

  const showsAssignments = request.include_assignments !== false && items.length > 0;
  const assignmentsOf = showsAssignments ? await readAssignments(context.db, items) : undefined;
  const bodies = await loadPage(context.db, items);
  const creatives = bodies.map(({ scope, id, creative }) => ({
    ...creativeView(creative),
    assignments: assignmentsOf?.(scope, id),
    ...(request.include_snapshot && {
      snapshot_unavailable_reason: 'SNAPSHOT_UNSUPPORTED' as const,
    }),
  }));
  return {
    query_summary: {
      total_matching: count,
      returned: items.length,
      sort_applied: { field, direction },
    },
    pagination: { ...pagination, total_count: count },
    creatives,
  };
});

function creativeView({ asset, fits, status, createdAt, updatedAt }: Creative) {
  const { creative_id, name, assets, tags, format_option_ref, rights } = asset;
  const format_id = asset.format_id ?? (canListByKind() ? undefined : fits?.[0]?.format_id);
  return {
    creative_id,
    name,
    ...(format_id ? { format_id } : { format_kind: asset.format_kind! }),
    format_option_ref,
    status,
    created_date: createdAt,
    updated_date: updatedAt,
    assets,
    tags,
    rights,
  };
}
