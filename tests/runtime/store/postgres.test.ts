import { rejects } from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import pg from 'pg';
import * as assert from 'uvu/assert';
import { mock } from 'node:test';
import { clock } from '../../../runtime/store/clock.js';
import { openStore } from '../../../runtime/store/open.js';
import { poolSettings } from '../../../runtime/store/postgres-settings.js';
import {
  addNote,
  afterTest,
  eventually,
  gate,
  notes,
  onPostgres,
  readNotes,
} from '../support/seller.js';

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

  test('a replica that freezes in a transaction loses its locks after the time limit', async () => {
    const url = await emptyDatabase();
    const frozen = await openStore(url, { migrations: notes, statementTimeoutMs: 300 });
    const other = await openStore(url, { migrations: notes, statementTimeoutMs: 20_000 });
    afterTest(() => Promise.all([frozen.close(), other.close()]));
    const [locked, thaw] = [gate(), gate()];
    const stuck = frozen.transaction(async (db) => {
      await sql`lock table notes`.execute(db);
      locked.open();
      await thaw.opened;
    });
    await locked.opened;
    await other.transaction((db) => addNote(db, 'meanwhile'));
    thaw.open();
    await rejects(stuck);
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

  test('writers of one row all succeed, whatever isolation the database defaults to', async () => {
    const url = new URL(await emptyDatabase());
    const strict = '-c default_transaction_isolation=serializable';
    url.searchParams.set('options', `${url.searchParams.get('options')} ${strict}`);
    const store = await openStore(url.href, { migrations: notes });
    afterTest(() => store.close());
    await addNote(store.db, '');
    const append = (db) => sql`update notes set text = text || 'x'`.execute(db);
    const writers = Array.from({ length: 10 }, () => [store.transaction(append), append(store.db)]);
    await Promise.all(writers.flat());
    assert.equal(await readNotes(store.db), ['x'.repeat(20)]);
  });

  test("the time is the database's while the machine's clock is wrong", async () => {
    await open('');
    const right = Date.now();
    afterTest(() => mock.reset());
    mock.timers.enable({ apis: ['Date'], now: right + 2 * 86_400_000 });
    assert.ok(Math.abs(clock.now() - right) < 60_000);
  });

  test('no parameter about security is ignored', async () => {
    await rejects(open('channel_binding=require'), /does not support SSL/);
    await rejects(open('channel_binding=require&sslmode=disable'), /did not offer SCRAM over TLS/);
    await rejects(open('channel_binding=yes'), /channel_binding in DATABASE_URL must be one of/);
    for (const parameter of [
      'sslcrl=a',
      'require_auth=md5',
      'gssencmode=require',
      'sslMode=require',
    ])
      await rejects(open(parameter), /in DATABASE_URL is not supported/);
    assert.equal(await readNotes((await open('channel_binding=prefer&gssencmode=disable')).db), []);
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
