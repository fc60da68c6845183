import type { Database } from 'adcp-codegen/runtime';
import type { MediaBuy } from '../buys/model.js';

/*
 * A buy holds its own assignments. This table is the way back, from a creative to its buys.
 */

const MAX_LISTED = 100;

export async function replaceAssignments(db: Database, buy: MediaBuy): Promise<void> {
  const { scope, id: media_buy_id } = buy;
  const old = await db
    .deleteFrom('assignments')
    .where((where) => where.and({ scope, media_buy_id }))
    .returningAll()
    .execute();
  const since = new Map(
    old.map((row) => [`${row.package_id} ${row.creative_id}`, row.assigned_at]),
  );
  for (const { package: item, reviews } of buy.lines.filter((line) => line.reviews.length > 0)) {
    const rows = reviews.map(({ creative_id }) => ({
      scope,
      media_buy_id,
      package_id: item.package_id,
      creative_id,
      assigned_at: since.get(`${item.package_id} ${creative_id}`) ?? buy.updatedAt,
    }));
    await db.insertInto('assignments').values(rows).execute();
  }
}

/** The ids of the buys that use this creative, but for those known to be over. */
export async function buysUsing(
  db: Database,
  { scope, callerId }: { scope: string; callerId: string },
  creativeId: string,
): Promise<string[]> {
  const rows = await db
    .selectFrom('assignments')
    .innerJoin('media_buys', 'media_buys.id', 'assignments.media_buy_id')
    .select('media_buy_id')
    .distinct()
    .where('assignments.scope', '=', scope)
    .where('creative_id', '=', creativeId)
    .where('caller_id', '=', callerId)
    .where('status', '<>', 'completed')
    .execute();
  return rows.map((row) => row.media_buy_id);
}

/** How many packages have this creative, and the latest of them. */
export async function assignmentsView(db: Database, scope: string, creativeId: string) {
  const query = db
    .selectFrom('assignments')
    .where((where) => where.and({ scope, creative_id: creativeId }));
  const assigned_packages = await query
    .select(['package_id', 'assigned_at as assigned_date'])
    .orderBy('assigned_at', 'desc')
    .limit(MAX_LISTED)
    .execute();
  const { count } =
    assigned_packages.length < MAX_LISTED
      ? { count: assigned_packages.length }
      : await query.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  return { assignment_count: count, assigned_packages };
}
