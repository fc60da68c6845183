import { rejects } from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import pg from 'pg';
import * as assert from 'uvu/assert';
import { openStore } from '../../runtime/store/open.js';
import { poolSettings } from '../../runtime/store/postgres-settings.js';
import { addNote, afterTest, eventually, gate, notes, onPostgres, readNotes } from './support.js';

/** A way to the database whose open connections can go silent without closing. */
async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(Number(port || 5432), hostname);
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  afterTest(() => {
    for (const socket of sockets) socket.destroy();
    relay.close();
  });
  return {
    url: Object.assign(new URL(url), { host: `127.0.0.1:${relay.address().port}` }).href,
    goSilent: () => sockets.forEach((socket) => socket.unpipe()),
  };
}

onPostgres('statement timeout', (test, emptyDatabase) => {
  test('connections that go silent are given up and replaced', async () => {
    const relay = await relayTo(await emptyDatabase());
    const store = await openStore(relay.url, { migrations: notes, statementTimeoutMs: 500 });
    afterTest(() => store.close());
    const attempts = [
      () => (relay.goSilent(), readNotes(store.db)),
      () => (relay.goSilent(), store.transaction((db) => addNote(db, 'never begun'))),
      () => store.transaction((db) => (relay.goSilent(), addNote(db, 'never sent'))),
    ];
    for (const attempt of attempts) {
      await rejects(attempt(), /timeout/);
      assert.equal(await readNotes(store.db), []);
    }
  });

  test('a migration may take longer than a statement may', async () => {
    const slow = (db) => sql`select pg_sleep(0.6)`.execute(db);
    const options = { migrations: { slow }, statementTimeoutMs: 300 };
    const store = await openStore(await emptyDatabase(), options);
    afterTest(() => store.close());
    await rejects(store.transaction(slow), /timeout/);
  });
});

onPostgres('connections', (test, emptyDatabase) => {
  async function open(parameters) {
    const store = await openStore(`${await emptyDatabase()}&${parameters}`, { migrations: notes });
    afterTest(() => store.close());
    return store;
  }

  test('one caller cannot take the whole pool, and the health check needs none of it', async () => {
    const [store, finish] = [await open('max=3'), gate()];
    const begun = [];
    const hold = (caller) =>
      store.transaction(() => (begun.push(caller), finish.opened), { caller });
    const held = 'aaaaa'.split('').map(hold);
    assert.equal(await readNotes(store.dbFor('b')), []);
    held.push(hold('c'));
    await eventually(() => begun.length === 3);
    assert.equal(
      [begun.sort((a, b) => a.localeCompare(b)).join(''), await store.health.check()],
      ['aac', true],
    );
    finish.open();
    await Promise.all(held);
  });

  test('sslmode means what it does in libpq', async () => {
    const decided = async (mode) =>
      new pg.Client(await poolSettings(`postgres://db/a?sslmode=${mode}`)).ssl;
    assert.equal(await decided('require'), { rejectUnauthorized: false });
    assert.equal(await decided('verify-full&sslrootcert=system'), {});
    await rejects(decided('required'), /sslmode in DATABASE_URL must be one of/);
    assert.equal(await readNotes((await open('sslmode=prefer')).db), []);
    await rejects(open('max=none'), /max in DATABASE_URL must be a number/);
  });
});
