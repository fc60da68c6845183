import { rejects } from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import * as assert from 'uvu/assert';
import { openStore } from '../../runtime/store/open.js';
import { addNote, afterTest, notes, onPostgres, readNotes } from './support.js';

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
