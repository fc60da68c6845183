import type { Store } from '../../store/store.js';
import { invalidCursor } from '../protocol/cursors.js';
import { paginateQuery, type PaginationRequest } from '../api/pagination.js';
import { tasksContaining } from './search.js';
import { taskSummary } from './status.js';
import type { AdcpContext } from '../api/types.js';

interface Filters {
  protocol?: string;
  protocols?: string[];
  status?: string;
  statuses?: string[];
  task_type?: string;
  task_types?: string[];
  task_ids?: string[];
  created_after?: string;
  created_before?: string;
  updated_after?: string;
  updated_before?: string;
  context_contains?: string;
  has_webhook?: boolean;
}

type SortField = 'created_at' | 'updated_at' | 'status' | 'task_type' | 'protocol';

export interface TaskListRequest {
  filters?: Filters;
  sort?: { field?: SortField; direction?: 'asc' | 'desc' };
  pagination?: PaginationRequest;
}

/** The only values that the reply's schema allows for a task's `domain`. */
const LISTED_PROTOCOLS = ['media-buy', 'signals', 'creative'];

export async function listTasks(
  store: Store,
  { filters = {}, sort = {}, pagination }: TaskListRequest,
  context: AdcpContext,
) {
  const { field = 'created_at', direction = 'desc' } = sort;
  const found =
    filters.context_contains &&
    (await tasksContaining(store, context.caller.id, filters.context_contains));
  const filtered = matchingTasks(store, filters, context);
  const matching = found ? filtered.where(found) : filtered;
  const ordered = matching
    .select(['task_id', 'task_type', 'protocol', 'status', 'webhook', 'created_at', 'updated_at'])
    .orderBy(field, direction)
    .orderBy('task_id', direction);
  const past = (after: string) =>
    ordered.where((eb) =>
      eb(
        eb.refTuple(field, 'task_id'),
        direction === 'asc' ? '>' : '<',
        eb.tuple(...readPosition(after, field)),
      ),
    );
  const page = await paginateQuery(pagination, {
    load: (after, limit) => (after === undefined ? ordered : past(after)).limit(limit).execute(),
    key: (row) => `${row[field]} ${row.task_id}`,
    list: `${field} ${direction}`,
    batchSize: Infinity,
  });
  const counts = await matching
    .select(({ fn }) => ['status', fn.countAll<number>().as('count')])
    .groupBy('status')
    .execute();
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  return {
    query_summary: {
      total_matching: total,
      returned: page.items.length,
      status_breakdown: Object.fromEntries(counts.map(({ status, count }) => [status, count])),
      sort_applied: { field, direction },
    },
    tasks: page.items.map((row) => ({ ...taskSummary(row), domain: row.protocol })),
    pagination: { ...page.pagination, total_count: total },
  };
}

function readPosition(position: string, field: SortField): [string | number, string] {
  const isTime = field.endsWith('_at');
  const [, value, taskId] = (isTime ? /^(\d{1,15}) (.*)$/s : /^(\S+) (.*)$/s).exec(position) ?? [];
  if (value === undefined) throw invalidCursor();
  return [isTime ? Number(value) : value, taskId!];
}

function matchingTasks(store: Store, filters: Filters, { caller, account }: AdcpContext) {
  let query = store
    .ownFor(caller.id)
    .selectFrom('adcp_tasks')
    .where('caller_id', '=', caller.id)
    .where('protocol', 'in', LISTED_PROTOCOLS);
  if (account) query = query.where('account_id', '=', account.id);

  for (const [column, one, many] of [
    ['protocol', filters.protocol, filters.protocols],
    ['status', filters.status, filters.statuses],
    ['task_type', filters.task_type, filters.task_types],
    ['task_id', undefined, filters.task_ids],
  ] as const) {
    if (one) query = query.where(column, '=', one);
    if (many) query = query.where(column, 'in', [...new Set(many)]);
  }
  for (const [column, operator, time] of [
    ['created_at', '>', filters.created_after],
    ['created_at', '<', filters.created_before],
    ['updated_at', '>', filters.updated_after],
    ['updated_at', '<', filters.updated_before],
  ] as const) {
    // `Date` knows no leap seconds, which RFC 3339 allows.
    if (time) query = query.where(column, operator, Date.parse(time.replace(':60', ':59')));
  }
  if (filters.has_webhook !== undefined) {
    query = query.where('webhook', filters.has_webhook ? 'is not' : 'is', null);
  }
  return query;
}
