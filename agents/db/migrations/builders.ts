import type { Database } from 'adcp-codegen/runtime';
import type { CreateTableBuilder } from 'kysely';

/** A table of required text columns. */
export function table(db: Database, name: string, primaryKey: string[], others: string[] = []) {
  let builder: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const column of [...primaryKey, ...others]) {
    builder = builder.addColumn(column, 'text', (definition) => definition.notNull());
  }
  if (primaryKey.length === 0) return builder;
  return builder.addPrimaryKeyConstraint(`${name}_key`, primaryKey);
}

export function index(db: Database, name: string, columns: string[]): Promise<void> {
  return db.schema
    .createIndex([name, ...columns].join('_'))
    .on(name)
    .columns(columns)
    .execute();
}
