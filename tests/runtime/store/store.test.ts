import { copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import * as assert from 'uvu/assert';
import { rejects } from 'node:assert/strict';
import { Turns } from '../../../runtime/store/turns.js';
import { openStore } from '../../../runtime/store/open.js';
import { sweep } from '../../../runtime/store/sweep.js';
import { tempFolder } from '../../support/tree.js';
import {
  addNote,
  afterTest,
  gate,
  notes,
  onEachDatabase,
  readNotes,
  tests,
} from '../support/seller.js';

async function open(url, migrations = notes) {
  const store = await openStore(url, { migrations });
  afterTest(() => store.close());
  return store;
}

onEachDatabase('store', (test, emptyDatabase) => {
  test('replicas that start together apply each migration once, in order', async () => {
    const url = await emptyDatabase();
    const migrations = { '002-seed': (db) => addNote(db, 'seed'), ...notes };
    const stores = await Promise.all([1, 2, 3].map(() => open(url, migrations)));
    assert.equal(await readNotes(stores[0].db), ['seed']);
    assert.equal(await readNotes((await open(url, notes)).db), ['seed']);
  });

  test('a migration that fails is named, and leaves nothing behind', async () => {
    const url = await emptyDatabase();
    const broken = { ...notes, '002-bad': (db) => sql`select nothing`.execute(db) };
    await rejects(open(url, broken), /Migration seller\/002-bad failed: .*nothing/);
    assert.equal(await readNotes((await open(url)).db), []);
  });

  test('queries made through the outer instance join the transaction', async () => {
    const store = await open(await emptyDatabase());
    const failing = store.transaction(async (db) => {
      await addNote(db, 'inner');
      await addNote(store.db, 'outer');
      assert.equal(await readNotes(store.db), ['inner', 'outer']);
      throw new Error('undo');
    });
    await rejects(failing, /undo/);
    assert.equal(await readNotes(store.db), []);
  });

  test('more transactions than connections, each using the outer instance, all finish', async () => {
    const store = await open(await emptyDatabase());
    const write = (_, index) => store.transaction(() => addNote(store.db, `${index}`));
    await Promise.all(Array.from({ length: 30 }, write));
    assert.is((await readNotes(store.db)).length, 30);
  });

  test('an open transaction neither blocks reads nor shows them its rows', async () => {
    const store = await open(await emptyDatabase());
    const [written, finish] = [gate(), gate()];
    const slow = store.transaction(async (db) => {
      await addNote(db, 'slow');
      written.open();
      await finish.opened;
    });
    await written.opened;
    assert.equal(await readNotes(store.db), []);
    finish.open();
    await slow;
    assert.equal(await readNotes(store.db), ['slow']);
  });

  test('nested transactions are undone alone, also when they run side by side', async () => {
    const store = await open(await emptyDatabase());
    const nested = (note) =>
      store.transaction(async (db) => {
        await addNote(db, note);
        if (note === 'b') await sql`select nothing`.execute(db);
      });
    await store.transaction(() => Promise.allSettled(['a', 'b', 'c'].map(nested)));
    assert.equal(await readNotes(store.db), ['a', 'c']);
  });

  test('work that outlives a rollback cannot write', async () => {
    const store = await open(await emptyDatabase());
    const resume = gate();
    let stragglers;
    const failing = store.transaction(async (db) => {
      stragglers = [db, store.db].map((either) =>
        resume.opened.then(() => addNote(either, 'late')),
      );
      throw new Error('undo');
    });
    await rejects(failing, /undo/);
    resume.open();
    await Promise.all(stragglers.map((straggler) => rejects(straggler, /rolled back/)));
    assert.equal(await readNotes(store.db), []);
  });

  test('a transaction never reports success without its rows', async () => {
    const store = await open(await emptyDatabase());
    const isCommitted = await store
      .transaction(async (db) => {
        await addNote(db, 'kept');
        await sql`select nothing`.execute(db).catch(() => {});
      })
      .then(() => true)
      .catch(() => false);
    assert.equal(await readNotes(store.db), isCommitted ? ['kept'] : []);
  });

  test('values come back alike from both databases', async () => {
    const { db } = await open(await emptyDatabase());
    await sql`create table kinds (big bigint, real double precision, label text)`.execute(db);
    await db
      .insertInto('kinds')
      .values({ big: 2 ** 50, real: 0.1, label: 7 })
      .execute();
    const rows = await db.selectFrom('kinds').selectAll().execute();
    assert.equal(rows, [{ big: 2 ** 50, real: 0.1, label: '7' }]);
    await rejects(addNote(db, 'cut\0short'), { code: 'INVALID_REQUEST' });
    await rejects(db.transaction().execute(readNotes), /context\.transaction/);
  });

  test('the sweep removes every expired row and no other', async () => {
    const store = await open(await emptyDatabase());
    const expired = Array.from({ length: 1200 }, (_, at) => ({ name: `${at}`, expires_at: 5 }));
    const kept = [
      { name: 'later', expires_at: 20 },
      { name: 'never', expires_at: null },
    ];
    const rows = [...expired, ...kept].map((row) => ({ ...row, value: '' }));
    await store.own.insertInto('adcp_values').values(rows).execute();
    await sweep(store, 10);
    const left = store.own.selectFrom('adcp_values').select(['name', 'expires_at']).orderBy('name');
    assert.equal(await left.execute(), kept);
  });
});

tests('SQLite', (test) => {
  test('transactions that share a commit fail alone, and are told only once they can be read', async () => {
    const store = await open(`file:${join(tempFolder(), 'a.db')}`);
    const write = async (note) => {
      await store.transaction(async (db) => {
        await addNote(db, note);
        if (note === 'b') throw new Error('undo');
      });
      assert.ok((await readNotes(store.db)).includes(note));
    };
    await Promise.all([write('a'), rejects(write('b'), /undo/), write('c')]);
    assert.equal(await readNotes(store.db), ['a', 'c']);
    const { rows } = await store.transaction((db) => sql`pragma synchronous`.execute(db));
    assert.equal(rows, [{ synchronous: 2 }]);
  });

  test('the file alone is whole after a close, and so is a backup made while it is written', async () => {
    const [path, copy, backup] = ['a.db', 'copy.db', "it's.db"].map((name) =>
      join(tempFolder(), name),
    );
    const store = await openStore(`file:${path}`, { migrations: notes });
    const other = await open(`file:${path}`);
    await addNote(store.db, 'first');
    await store.transaction(async (db) => {
      await addNote(db, 'second');
      await other.backUp(backup);
    });
    await rejects(other.backUp(backup), { code: 'EEXIST' });
    await store.close();
    copyFileSync(path, copy);
    assert.equal(await readNotes((await open(`file:${copy}`)).db), ['first', 'second']);
    assert.is(statSync(backup).mode & 0o077, 0);
    assert.equal(await readNotes((await open(`file:${backup}`)).db), ['first']);
  });

  test('a database that is full is unhealthy until it takes writes again', async () => {
    const store = await open(`file:${join(tempFolder(), 'a.db')}`);
    assert.is(await store.health.check(), true);
    await store.run({ sql: 'pragma max_page_count = 1' });
    const writes = await Promise.allSettled(
      ['a', 'b'.repeat(1e5), 'c'].map((note) => addNote(store.db, note)),
    );
    const kept = ['a', 'b', 'c'].filter((_note, at) => writes[at].status === 'fulfilled');
    assert.equal([await readNotes(store.db), await store.health.check()], [kept, false]);
    await store.run({ sql: 'pragma max_page_count = 100000' });
    assert.is(await store.health.check(), true);
  });

  test('file::memory: keeps nothing, and other parameters are refused', async () => {
    await addNote((await open('file::memory:')).db, 'a');
    assert.equal(await readNotes((await open('file::memory:?cache=shared')).db), []);
    assert.not(existsSync(':memory:'));
    await rejects(open('file:a.db?mode=ro'), /takes no parameters/);
  });

  test("a caller's queue for a connection does not hold up another caller", async () => {
    const served = [];
    const turns = new Turns(1);
    const use = (caller) => turns.take(caller).then((end) => (served.push(caller), end()));
    await Promise.all('aaaab'.split('').map(use));
    assert.is(served.join(''), 'aabaa');
  });

  test('values that would abort libsql are converted or refused', async () => {
    const { db } = await open(`file:${join(tempFolder(), 'a.db')}`);
    const echo = async (value) => (await sql`select ${value} as v`.execute(db)).rows[0].v;
    assert.equal([await echo(true), await echo(new Date(0))], [1, '1970-01-01T00:00:00.000Z']);
    for (const value of [{}, [1], Symbol(), 2n ** 70n]) await rejects(echo(value), /cannot store/);
  });

  test('the file is private, and using it after close is an error', async () => {
    const path = join(tempFolder(), 'new folder é', 'a.db');
    const store = await openStore(`file:${path}`, { migrations: notes });
    assert.is(statSync(path).mode & 0o077, 0);
    await readNotes(store.db);
    await store.close();
    await rejects(readNotes(store.db), /closed/);
    await rejects(addNote(store.db, 'late'), /closed/);
  });

  test('a wrong DATABASE_URL is refused without being repeated', async () => {
    await rejects(openStore('mysql://user:secret@localhost/db', {}), {
      message: 'Cannot open the database: DATABASE_URL must start with file: or postgres://',
    });
  });
});
