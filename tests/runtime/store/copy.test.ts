import { rejects } from 'node:assert/strict';
import { join } from 'node:path';
import { sql } from 'kysely';
import * as assert from 'uvu/assert';
import { copyToPostgres } from '../../../runtime/store/copy.js';
import { openStore } from '../../../runtime/store/open.js';
import { tempFolder } from '../../support/tree.js';
import { afterTest, onPostgres } from '../support/seller.js';

const migrations = {
  async own(db, dialect) {
    const [id, bytes] = dialect === 'sqlite' ? ['integer', 'blob'] : ['serial', 'bytea'];
    for (const statement of [
      `create table "z parents" (id ${id} primary key, "order" text, big bigint, data ${bytes}, flag boolean)`,
      `create table a_children (parent integer references "z parents" (id), amount double precision)`,
      `insert into "z parents" ("order") values ('seeded')`,
    ])
      await sql.raw(statement).execute(db);
  },
};

async function open(url) {
  const store = await openStore(url, { migrations });
  afterTest(() => store.close());
  return async (text, parameters?) => (await store.run({ sql: text, parameters })).rows;
}

async function filledSource() {
  const url = `file:${join(tempFolder(), 'adcp.db')}`;
  const run = await open(url);
  await run(`insert into "z parents" values (7, 'é "''', 9007199254740993, x'00ff', true)`);
  await run(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 250)
    insert into a_children select 7, i + 0.25 from n`);
  return { url, run };
}

onPostgres('copy', (test, emptyDatabase) => {
  test("a user's own tables arrive whole, and their ids go on", async () => {
    const [source, target] = [await filledSource(), await emptyDatabase()];
    const counts = await copyToPostgres(source.url, target, migrations);
    assert.equal([counts['z parents'], counts['a_children']], [2, 250]);

    const run = await open(target);
    const columns = `"order", big::text, encode(data, 'hex') as data, flag`;
    assert.equal(await run(`select ${columns} from "z parents" where id = 7`), [
      { order: `é "'`, big: '9007199254740993', data: '00ff', flag: true },
    ]);
    assert.equal(await run('select sum(amount) from a_children'), [{ sum: 31_437.5 }]);
    assert.equal(await run('insert into "z parents" default values returning id'), [{ id: 8 }]);
    await rejects(run('insert into a_children values (99, 1)'), /foreign key/);
    await rejects(copyToPostgres(source.url, target, migrations), /not empty/);
  });

  test('a failure names the table, and leaves both sides as they were', async () => {
    const [source, target] = [await filledSource(), await emptyDatabase()];
    await source.run(`update "z parents" set big = 'many' where id = 7`);
    await rejects(copyToPostgres(source.url, target, migrations), /Cannot copy z parents: .*many/);
    await source.run(`update "z parents" set big = 1`);
    await source.run('create table stray (a)');
    await rejects(copyToPostgres(source.url, target, migrations), /the table stray/);
    await source.run('drop table stray');
    assert.is((await copyToPostgres(source.url, target, migrations))['a_children'], 250);
  });
});
