import type { Database, Tables } from 'adcp-codegen/runtime';
import type { ExpressionBuilder } from 'kysely';
import type { CreativeFilters } from '../spec/index.js';
import { formatKey } from '../catalogue/formats.js';
import { ownedBy, storableId, type Viewer } from '../db/tables.js';
import { refuseMoreThan, refuseAny } from '../base/errors.js';
import { mediaBuyIdOf } from '../base/ids.js';
import { toUtc } from '../base/time.js';
import { searchText, tagText } from './store.js';

type Builder = ExpressionBuilder<Tables, 'creatives'>;

/** Each value is a term of the query. */
const MAX_FILTER_VALUES = 100;

const DATE_FILTERS = [
  ['created_after', 'created_at', '>'],
  ['created_before', 'created_at', '<'],
  ['updated_after', 'updated_at', '>'],
  ['updated_before', 'updated_at', '<'],
] as const;

/** The viewer's creatives that pass the filters, in no order yet. */
export function matchingCreatives(reader: Viewer & { db: Database }, filters: CreativeFilters) {
  refuseAny(filters, ['accounts', 'concept_ids', 'has_variables'], 'filters.');
  if (filters.has_served !== undefined) refuseAny({ has_served: true }, ['has_served'], 'filters.');
  for (const [key, values] of Object.entries(filters)) {
    if (Array.isArray(values)) refuseMoreThan(MAX_FILTER_VALUES, values.length, `filters.${key}`);
  }
  return reader.db
    .selectFrom('creatives')
    .where((eb) => eb.and(ownedBy(reader)))
    .where((eb) => eb.and([...conditions(eb, filters), ...assignmentConditions(eb, filters)]));
}

/** How many `matchingCreatives` has. Only a filter other than status needs the rows counted. */
export async function countCreatives(reader: Viewer & { db: Database }, filters: CreativeFilters) {
  const { statuses, ...others } = filters;
  const query =
    Object.keys(others).length > 0
      ? matchingCreatives(reader, filters).select(({ fn }) => fn.countAll<number>().as('count'))
      : reader.db
          .selectFrom('creative_counts')
          .select(({ fn }) => fn.sum<number | null>('count').as('count'))
          .where((eb) => eb.and({ caller_id: reader.caller.id, ...ownedBy(reader) }))
          .where('status', ...statusTest(statuses));
  return (await query.executeTakeFirstOrThrow()).count ?? 0;
}

function statusTest(statuses: string[] | undefined): ['in' | '<>', string[] | string] {
  return statuses ? ['in', statuses] : ['<>', 'archived'];
}

function* conditions(eb: Builder, filters: CreativeFilters) {
  const { statuses, creative_ids, format_ids, name_contains, tags = [], tags_any } = filters;
  // Unlike LIKE, this needs no escaping and means the same on both databases.
  const contains = (column: 'name' | 'tags', text: string) =>
    eb(eb.fn('replace', [column, eb.val(text), eb.val('')]), '<>', eb.ref(column));

  yield eb('status', ...statusTest(statuses));
  if (creative_ids) yield eb('id', 'in', creative_ids.map(storableId));
  if (format_ids) yield eb('format', 'in', format_ids.map(formatKey));
  if (name_contains) yield contains('name', searchText(name_contains));
  for (const tag of tags) yield contains('tags', tagText(tag));
  if (tags_any) yield eb.or(tags_any.map((tag) => contains('tags', tagText(tag))));
  for (const [key, column, operator] of DATE_FILTERS) {
    const time = filters[key];
    if (time) yield eb(column, operator, toUtc(time, `filters.${key}`));
  }
}

function* assignmentConditions(eb: Builder, filters: CreativeFilters) {
  const { assigned_to_packages, media_buy_ids, unassigned } = filters;
  const assignments = eb
    .selectFrom('assignments')
    .select('package_id')
    .whereRef('assignments.scope', '=', 'creatives.scope')
    .whereRef('creative_id', '=', 'creatives.id');

  if (assigned_to_packages) {
    yield eb.exists(
      assignments
        .where('media_buy_id', 'in', assigned_to_packages.map(mediaBuyIdOf).map(storableId))
        .where('package_id', 'in', assigned_to_packages.map(storableId)),
    );
  }
  if (media_buy_ids)
    yield eb.exists(assignments.where('media_buy_id', 'in', media_buy_ids.map(storableId)));
  if (unassigned === true) yield eb.not(eb.exists(assignments));
  if (unassigned === false) yield eb.exists(assignments);
}
