import { openEngine } from './engine.js';
import { migrate } from './migrate.js';
import { openStore } from './open.js';
import { sql } from './sql.js';
import { Store } from './store.js';
import type { Migrations } from './types.js';

const ROWS_AT_ONCE = 100;

interface Table {
  name: string;
  /** 1 for a table without row ids. */
  wr: number;
}

/**
 * Copies every table of a SQLite database to an empty PostgreSQL one, and gives each one's count of
 * rows. It is one transaction on each side: a failure leaves the target empty, and nothing writes
 * to the source meanwhile.
 */
export async function copyToPostgres(
  sourceUrl: string | undefined,
  targetUrl: string,
  migrations: Migrations,
): Promise<Record<string, number>> {
  if (!/^postgres(ql)?:\/\//.test(targetUrl)) throw new Error('The target must be postgres://…');
  if (sourceUrl && !sourceUrl.startsWith('file:'))
    throw new Error('Only SQLite can be copied, and DATABASE_URL does not name a file.');
  const source = await openStore(sourceUrl || undefined, { migrations });
  let target: Store | undefined;
  try {
    const to = (target = new Store(await openEngine(targetUrl)));
    return await source.atomically(() => to.atomically(() => copyAll(source, to, migrations)));
  } finally {
    await Promise.all([source.close(), target?.close()]);
  }
}

async function copyAll(source: Store, target: Store, migrations: Migrations) {
  const [existing] = await tablesIn(target);
  if (existing) throw new Error(`The target is not empty: it has the table ${existing}.`);
  await migrate(target, migrations);
  const made = await tablesIn(target);
  const tables = await source.rows<Table>(sql`select name, wr from pragma_table_list
    where schema = 'main' and type <> 'view' and substr(name, 1, 7) <> 'sqlite_' order by name`);
  const stray = tables.find(({ name }) => !made.includes(name));
  if (stray) throw new Error(`No migration makes the table ${stray.name} on PostgreSQL. Add one.`);

  // Rows may refer to each other in any order, so foreign keys are checked once all are there.
  const keys = await target.rows<{ owner: string; name: string; rule: string }>(sql`select
      conrelid::regclass::text as owner, conname as name, pg_get_constraintdef(oid) as rule
    from pg_constraint where contype = 'f' and connamespace = quote_ident(current_schema())::regnamespace`);
  for (const { owner, name } of keys)
    await target.run({ sql: `alter table ${owner} drop constraint ${quoted(name)}` });
  const counts: Record<string, number> = {};
  for (const table of tables) {
    counts[table.name] = await copyTable(source, target, table).catch((cause: Error) => {
      throw new Error(`Cannot copy ${table.name}: ${cause.message}`, { cause });
    });
  }
  for (const { owner, name, rule } of keys)
    await target.run({ sql: `alter table ${owner} add constraint ${quoted(name)} ${rule}` });
  return counts;
}

async function copyTable(source: Store, target: Store, { name, wr }: Table): Promise<number> {
  const table = quoted(name);
  const columns = (
    await source.rows<{ name: string }>(sql`select name from pragma_table_info(${name})`)
  ).map((column) => column.name);
  // Integers are read as text, since JavaScript would round the largest.
  const values = columns
    .map(quoted)
    .map((each, at) => `iif(typeof(${each}) = 'integer', cast(${each} as text), ${each}) as c${at}`)
    .join();
  // The source has what migrations put in the table, and what its triggers wrote.
  await target.run({ sql: `delete from ${table}` });
  await target.run({ sql: `alter table ${table} disable trigger user` });

  let [count, after] = [0, '-1e19'];
  for (;;) {
    const page = wr
      ? `select ${values} from ${table} limit ${ROWS_AT_ONCE} offset ${count}`
      : `select ${values}, cast(rowid as text) as place from ${table}
          where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}`;
    const rows = (await source.run({ sql: page })).rows as Record<string, unknown>[];
    if (rows.length === 0) break;
    const parameters: unknown[] = [];
    const bind = (value: unknown) =>
      `$${parameters.push(value instanceof ArrayBuffer ? Buffer.from(value) : value)}`;
    const tuples = rows.map((row) => `(${columns.map((_, at) => bind(row[`c${at}`])).join()})`);
    const insert = `insert into ${table} (${columns.map(quoted).join()}) overriding system value`;
    await target.run({ sql: `${insert} values ${tuples.join()}`, parameters });
    count += rows.length;
    after = rows.at(-1)!['place'] as string;
  }
  await target.run({ sql: `alter table ${table} enable trigger user` });
  await advanceSequences(target, table);
  return count;
}

/** So that the next id that PostgreSQL gives out is not one of those copied. */
async function advanceSequences(target: Store, table: string): Promise<void> {
  const columns = await target.rows<{ name: string; sequence: string | null }>(sql`select
      attname as name, pg_get_serial_sequence(${table}, attname) as sequence
    from pg_attribute where attrelid = ${table}::regclass and attnum > 0 and not attisdropped`);
  for (const { name, sequence } of columns.filter((column) => column.sequence)) {
    const update = `select setval($1, max(${quoted(name)})) from ${table}`;
    await target.run({ sql: update, parameters: [sequence] });
  }
}

async function tablesIn(target: Store): Promise<string[]> {
  const query = sql`select tablename as name from pg_tables where schemaname = current_schema()`;
  return (await target.rows<{ name: string }>(query)).map((table) => table.name);
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
