import type { Account, Database, Tables } from 'adcp-codegen/runtime';
import { formatKey } from '../catalogue/formats.js';
import { isStorableId } from '../db/tables.js';
import { digest } from '../base/ids.js';
import type { Creative } from '../model/creative.js';
import { bodyBytes } from '../db/pages.js';

export async function findCreative(
  db: Database,
  scope: string,
  id: string,
): Promise<Creative | undefined> {
  return (await loadCreatives(db, scope, [id])).get(id);
}

/** The size of each that exists, by id. */
export async function creativeSizes(
  db: Database,
  scope: string,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const rows = await named(db, scope, ids)?.select(['id', bodyBytes]).execute();
  return new Map(rows?.map((row) => [row.id, row.bytes]));
}

/** Those that exist, by id. Check their sizes first, where there may be many. */
export async function loadCreatives(
  db: Database,
  scope: string,
  ids: readonly string[],
): Promise<Map<string, Creative>> {
  const rows = await named(db, scope, ids)?.select(['id', 'body']).execute();
  return new Map(rows?.map((row) => [row.id, JSON.parse(row.body) as Creative]));
}

/** The creatives of a page, which may span a caller's accounts, in its order. */
export async function loadPage(db: Database, heads: { scope: string; id: string }[]) {
  const byScope = new Map<string, Map<string, Creative>>();
  for (const scope of new Set(heads.map((head) => head.scope))) {
    const ids = heads.flatMap((head) => (head.scope === scope ? head.id : []));
    byScope.set(scope, await loadCreatives(db, scope, ids));
  }
  return heads.map(({ scope, id }) => ({ scope, id, creative: byScope.get(scope)!.get(id)! }));
}

function named(db: Database, scope: string, ids: readonly string[]) {
  const storable = [...new Set(ids)].filter(isStorableId);
  if (storable.length === 0) return undefined;
  return db.selectFrom('creatives').where('scope', '=', scope).where('id', 'in', storable);
}

/** Call it under the lock on the scope, and tell `AffectedBuys`. */
export async function writeCreative(
  db: Database,
  { scope, callerId }: Pick<Account, 'scope' | 'callerId'>,
  creative: Creative,
): Promise<void> {
  const { creative_id: id, name, tags = [] } = creative.asset;
  const format_id = creative.asset.format_id ?? creative.fits?.[0]?.format_id;
  const row = {
    caller_id: callerId,
    position: creative.createdAt + digest(scope, id),
    status: creative.status,
    name: searchText(name),
    format: format_id ? formatKey(format_id) : '',
    tags: tags.map(tagText).join(''),
    created_at: creative.createdAt,
    updated_at: creative.updatedAt,
    body: JSON.stringify(creative),
  };
  const old = await db
    .selectFrom('creatives')
    .select('status')
    .where((where) => where.and({ scope, id }))
    .executeTakeFirst();
  if (old?.status !== row.status) {
    const owner = { caller_id: callerId, scope };
    if (old) await addToCount(db, { ...owner, status: old.status, count: -1 });
    await addToCount(db, { ...owner, status: row.status, count: 1 });
  }
  await db
    .insertInto('creatives')
    .values({ scope, id, ...row })
    .onConflict((conflict) => conflict.columns(['scope', 'id']).doUpdateSet(row))
    .execute();
}

async function addToCount(db: Database, change: Tables['creative_counts']): Promise<void> {
  await db
    .insertInto('creative_counts')
    .values(change)
    .onConflict((conflict) =>
      conflict
        .columns(['caller_id', 'scope', 'status'])
        .doUpdateSet((eb) => ({ count: eb('creative_counts.count', '+', change.count) })),
    )
    .execute();
}

/** As much of a name as PostgreSQL can index. */
export function searchText(name: string): string {
  return name.toLowerCase().replaceAll('\0', '').slice(0, 500);
}

/** JSON text holds no line break, so one tag's text is never found inside another's. */
export function tagText(tag: string): string {
  return `\n${JSON.stringify(tag)}`;
}
