import type { Account, Database, Tables } from 'adcp-codegen/runtime';
import { formatKey } from '../catalogue/formats.js';
import { isStorableId } from '../db/tables.js';
import { digest } from '../base/ids.js';
import type { Creative } from '../model/creative.js';

/** Those that exist, by id. */
export async function findCreatives(
  db: Database,
  scope: string,
  ids: readonly string[],
): Promise<Map<string, Creative>> {
  const storable = [...new Set(ids)].filter(isStorableId);
  if (storable.length === 0) return new Map();
  const rows = await db
    .selectFrom('creatives')
    .select(['id', 'body'])
    .where('scope', '=', scope)
    .where('id', 'in', storable)
    .execute();
  return new Map(rows.map((row) => [row.id, JSON.parse(row.body) as Creative]));
}

/** Call it under the lock on the scope, and tell `AffectedBuys`. */
export async function writeCreative(
  db: Database,
  { scope, callerId }: Pick<Account, 'scope' | 'callerId'>,
  creative: Creative,
): Promise<void> {
  const { creative_id: id, name, format_id, tags = [] } = creative.asset;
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
