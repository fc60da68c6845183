import type { Database } from 'adcp-codegen/runtime';
import type { MediaBuy } from '../model/buy.js';
import { now } from '../base/time.js';

/*
 * A buy holds its own assignments. This table is the way back, from a creative to its buys.
 */

const MAX_LISTED = 100;

/** Writes only the packages whose creatives have changed. */
export async function replaceAssignments(db: Database, buy: MediaBuy): Promise<void> {
  const { scope, id: media_buy_id } = buy;
  for (const {
    package: { package_id },
    reviews,
  } of buy.lines) {
    if (buy.revision === 1 && reviews.length === 0) continue;
    const key = { scope, media_buy_id, package_id };
    const stored = db
      .selectFrom('assignments')
      .select('creative_id')
      .where((where) => where.and(key));
    const old = new Set(
      buy.revision > 1 ? (await stored.execute()).map((row) => row.creative_id) : [],
    );
    const added = reviews.map((review) => review.creative_id).filter((id) => !old.delete(id));
    if (old.size > 0) {
      await db
        .deleteFrom('assignments')
        .where((where) => where.and(key))
        .where('creative_id', 'in', [...old])
        .execute();
    }
    const rows = added.map((creative_id) => ({ ...key, creative_id, assigned_at: buy.updatedAt }));
    if (rows.length > 0) await db.insertInto('assignments').values(rows).execute();
  }
}

/** The ids of the buys that use this creative and have not ended. */
export async function buysUsing(
  db: Database,
  { scope, callerId }: { scope: string; callerId: string },
  creativeId: string,
  { after = '', limit }: { after?: string; limit: number },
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
    .where('end_time', '>', now())
    .where('media_buy_id', '>', after)
    .orderBy('media_buy_id')
    .limit(limit)
    .execute();
  return rows.map((row) => row.media_buy_id);
}

/** For a page of creatives: how many packages have each, and the latest of those. */
export async function readAssignments(db: Database, creatives: { scope: string; id: string }[]) {
  const of = (some: typeof creatives) =>
    db
      .selectFrom('assignments')
      .where((eb) => eb.or(some.map(({ scope, id }) => eb.and({ scope, creative_id: id }))));
  const latest = (some: typeof creatives) => of(some).selectAll().orderBy('assigned_at', 'desc');

  const counts = await of(creatives)
    .select(({ fn }) => ['scope', 'creative_id as id', fn.countAll<number>().as('count')])
    .groupBy(['scope', 'creative_id'])
    .execute();
  const modest = counts.filter(({ count }) => count <= MAX_LISTED);
  const rows = modest.length > 0 ? await latest(modest).execute() : [];
  for (const popular of counts.filter(({ count }) => count > MAX_LISTED)) {
    rows.push(...(await latest([popular]).limit(MAX_LISTED).execute()));
  }

  const keyOf = (scope: string, id: string) => `${scope} ${id}`;
  const lists = new Map(
    counts.map(({ scope, id, count }) => [
      keyOf(scope, id),
      {
        assignment_count: count,
        assigned_packages: [] as { package_id: string; assigned_date: string }[],
      },
    ]),
  );
  for (const { scope, creative_id, package_id, assigned_at } of rows) {
    lists
      .get(keyOf(scope, creative_id))
      ?.assigned_packages.push({ package_id, assigned_date: assigned_at });
  }
  return (scope: string, id: string) =>
    lists.get(keyOf(scope, id)) ?? { assignment_count: 0, assigned_packages: [] };
}
