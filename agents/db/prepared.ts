import type { Database } from 'adcp-codegen/runtime';
import type { Compilable, CompiledQuery, QueryResult } from 'kysely';

/** A query for more rows is built each time, since each length has SQL of its own. */
const MAX_KEPT_ROWS = 8;

/** Stands for a value while a query is built. */
class Blank {
  readonly row: number;
  readonly name: string;

  constructor(row: number, name: string) {
    this.row = row;
    this.name = name;
  }
}

/**
 * A query that is built once, for what every purchase runs: building takes as long as running.
 * `values` is a row or a list of rows, always with the same keys. `build` gets blanks in their
 * place, so it can pass them on but not read them.
 */
export function prepared<Values extends object, Row>(
  build: (db: Database, values: Values) => Compilable<Row>,
): (db: Database, values: Values) => Promise<QueryResult<Row>> {
  const kept = new Map<string, CompiledQuery<Row>>();
  return (db, values) => {
    const rows = (Array.isArray(values) ? values : [values]) as Record<string, unknown>[];
    if (rows.length > MAX_KEPT_ROWS) return db.executeQuery(build(db, values));
    const key = `${isSqlite(db)} ${rows.length}`;
    if (!kept.has(key)) {
      const blanks = rows.map((each, row) =>
        Object.fromEntries(Object.keys(each).map((name) => [name, new Blank(row, name)])),
      );
      kept.set(key, build(db, (Array.isArray(values) ? blanks : blanks[0]) as Values).compile());
    }
    const { sql, query, queryId, parameters: planned } = kept.get(key)!;
    const parameters = planned.map((each) =>
      each instanceof Blank ? rows[each.row]![each.name] : each,
    );
    return db.executeQuery({ sql, query, queryId, parameters });
  };
}

export function isSqlite(db: Database): boolean {
  return db.getExecutor().adapter.constructor.name === 'SqliteAdapter';
}
