import { rejects } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { spec } from '../../generated/spec.js';
import { createMediaBuy } from '../../generated/tools/create-media-buy.js';
import { validateMcpWebhookPayload } from '../../generated/validators/core/mcp-webhook-payload.js';
import { openSellerState } from '../../runtime/adcp/state/operator.js';
import { takeLeases } from '../../runtime/outbox/lease.js';
import { OutboxRefusal } from '../../runtime/outbox/types.js';
import { openEngine } from '../../runtime/store/engine.js';
import { runtimeMigrations } from '../../runtime/store/schema.js';
import { addNote, afterTest, bought, buy, eventually, gate, notes } from './support/seller.js';
import { onEachDatabase, readNotes, receiver, seller } from './support/seller.js';

/** A minute of the outbox's waits takes 12 ms. */
const env = { ADCP_WEBHOOKS: 'loopback', ADCP_OUTBOX_SPEED: '5000' };

async function replica(url, outbox, handlers) {
  let state;
  const services = (given) => ((state = given), {});
  const shop = await seller({ url, env, migrations: notes, outbox, handlers, services });
  const isIdle = async (kind, key) => !(await state.outbox.get(kind, key))?.nextAttemptAt;
  return { ...shop, state, outbox: state.outbox, isIdle };
}

onEachDatabase('outbox', (test, emptyDatabase) => {
  test('calls for a key never overlap, skip to the newest payload and get their state back', async () => {
    const url = await emptyDatabase();
    const [calls, finish] = [[], gate()];
    const order = {
      async deliver(payload, { state }) {
        calls.push([payload, state]);
        await finish.opened;
        return { id: payload };
      },
    };
    const [one, two] = [await replica(url, { order }), await replica(url, { order })];
    const undone = one.state.transaction(async () => {
      await one.outbox.put('order', 'a', 'undone');
      throw new Error('undo');
    });
    await rejects(undone, /undo/);
    await one.outbox.put('order', 'a', 1);
    await eventually(() => calls.length === 1);
    for (const revision of [2, 3, 4]) await two.outbox.put('order', 'a', revision);
    await sleep(60);
    assert.is(calls.length, 1);
    finish.open();
    await eventually(() => one.isIdle('order', 'a'));
    assert.equal(calls, [
      [1, undefined],
      [4, { id: 1 }],
    ]);
    await rejects(one.outbox.put('ordre', 'a', 1), /no kind "ordre"/);
  });

  for (const cause of ['a time-out', 'a replica that died']) {
    test(`after ${cause}, the newest payload is sent again although a later call succeeded`, async () => {
      const url = await emptyDatabase();
      const operator = await openSellerState(spec, { env: { DATABASE_URL: url } });
      afterTest(() => operator.close());
      await operator.outbox.put('order', 'a', 'live');
      if (cause === 'a replica that died') {
        await takeLeases(operator.store, 'order', ['a'], 0);
        await operator.outbox.put('order', 'a', 'canceled');
      }
      const sentAt = [];
      const started = Date.now();
      const order = {
        timeoutMs: 20,
        async deliver(payload, { signal }) {
          if (payload === 'canceled') return void sentAt.push(Date.now());
          await operator.outbox.put('order', 'a', 'canceled');
          await sleep(60_000, undefined, { signal });
        },
      };
      const shop = await replica(url, { order });
      await eventually(() => shop.isIdle('order', 'a'));
      assert.ok(sentAt.at(-1) >= started + (15 * 60_000) / 5000);
      assert.ok(sentAt.length <= 4);
    });
  }

  test('a refusal runs its hook once, is listed and measured, and can be pushed again', async () => {
    let isRefusing = true;
    const order = {
      deliver() {
        if (isRefusing) throw new OutboxRefusal('No credit');
      },
      onRefused: (payload, reason, { db }) => addNote(db, `${payload}: ${reason}`),
    };
    const { outbox, state, dispatcher, isIdle } = await replica(await emptyDatabase(), { order });
    await outbox.put('order', 'a', 'first');
    await outbox.put('order', 'later', 'second', { dueAt: Date.now() + 60_000 });
    await eventually(() => isIdle('order', 'a'));
    const listed = (await outbox.list()).map(({ key, status, error }) => [key, status, error]);
    assert.equal(listed, [['a', 'refused', 'No credit']]);
    assert.equal(await readNotes(state.db), ['first: No credit']);
    const values = await Promise.all(
      dispatcher.gauges.map(async (gauge) => (await gauge.read()).order),
    );
    assert.equal(values, [0, 0, 1]);
    isRefusing = false;
    assert.is(await outbox.push(), 1);
    await eventually(() => isIdle('order', 'a'));
    assert.equal(
      [await outbox.list(), (await outbox.get('order', 'later')).status],
      [[], 'scheduled'],
    );
  });

  test("a newer payload undoes a refusal's hook, unless the hook put it", async () => {
    const sent = [];
    const order = {
      async deliver(payload, { key, outbox }) {
        if (payload !== 'bad') return void sent.push(payload);
        if (key === 'overtaken') await outbox.put('order', key, 'newer');
        throw new OutboxRefusal('No');
      },
      async onRefused(_payload, _reason, { db, key, outbox }) {
        await addNote(db, key);
        await outbox.put('order', key, 'off');
      },
    };
    const { outbox, state } = await replica(await emptyDatabase(), { order });
    for (const key of ['overtaken', 'refused']) await outbox.put('order', key, 'bad');
    await eventually(() => sent.length === 2);
    assert.equal(
      [sent.sort((a, b) => a.localeCompare(b)), await readNotes(state.db)],
      [['newer', 'off'], ['refused']],
    );
  });

  test('a repeating job notifies a stored target once for each period, across replicas', async () => {
    const [url, hook] = [await emptyDatabase(), await receiver()];
    const report = {
      run: ({ target, period }, { key, attempt, commit, outbox, webhooks }) =>
        commit(async () => {
          await webhooks.notify(target, { task_type: 'create_media_buy', message: `${period}` });
          if (period === 2 && attempt === 1) throw new Error('undo');
          const next = { target, period: period + 1 };
          if (period < 3) await outbox.put('report', key, next, { dueAt: Date.now() + 5 });
        }),
    };
    const handler = createMediaBuy.implement((_request, { commit, outbox, pushTarget }) =>
      commit(
        async () => (await outbox.put('report', 'a', { target: pushTarget, period: 1 }), bought()),
      ),
    );
    const [shop] = [await replica(url, { report }, [handler]), await replica(url, { report })];
    const push_notification_config = {
      url: hook.origin,
      operation_id: 'op',
      token: 't'.repeat(16),
    };
    await shop.call('create_media_buy', buy({ push_notification_config, context: { a: 1 } }));
    await eventually(
      async () => (await shop.isIdle('report', 'a')) && !(await shop.outbox.list())[0],
    );
    const bodies = hook.received.map(({ body }) => JSON.parse(body));
    assert.equal(
      bodies.map(({ message }) => message).sort((a, b) => a.localeCompare(b)),
      ['1', '2', '3'],
    );
    assert.equal(validateMcpWebhookPayload(bodies[0]), []);
    const { operation_id, token, context } = bodies[0];
    assert.equal([operation_id, token, context], ['op', 't'.repeat(16), { a: 1 }]);
  });

  test("one caller's backlog does not hold up another's entry", async () => {
    const [started, finish] = [[], gate()];
    const order = { deliver: (_payload, { caller }) => (started.push(caller), finish.opened) };
    const { outbox, state } = await replica(await emptyDatabase(), { order });
    afterTest(() => finish.open());
    await state.transaction(async () => {
      for (let key = 0; key < 100; key++)
        await outbox.put('order', `${key}`, 0, { caller: 'slow' });
      await outbox.put('order', 'other', 0, { caller: 'other' });
    });
    await eventually(() => started.includes('other'));
    assert.is(started.length, 17);
  });

  test('callers together cannot overrun one host, or hold up a call to another', async () => {
    const [called, finish] = [[], gate()];
    const order = { deliver: (host) => (called.push(host), finish.opened) };
    const { outbox, state } = await replica(await emptyDatabase(), { order });
    await state.transaction(async () => {
      for (let key = 0; key < 40; key++)
        await outbox.put('order', `${key}`, 'x', { caller: `c${key % 4}`, host: 'x', dueAt: 1 });
      await outbox.put('order', 'last', 'y', { caller: 'c0', host: 'y' });
    });
    await eventually(() => called.includes('y') && called.length >= 33);
    assert.is(called.length, 33);
    finish.open();
  });

  test('a webhook that 0.1.0 left unsent is delivered with the same bytes', async () => {
    const [url, hook] = [await emptyDatabase(), await receiver()];
    const body = JSON.stringify({ idempotency_key: 'k', text: 'Zürich "☃"' });
    const old = await openEngine(url);
    for (const sql of [
      ...runtimeMigrations['001-initial'],
      'create table adcp_migrations (name text primary key)',
      "insert into adcp_migrations values ('runtime/001-initial')",
      `insert into adcp_webhooks values ('k', '{"url":"${hook.origin}"}', '${body}', 3, 0, ${Date.now() + 1e6})`,
    ])
      await old.run({ sql });
    await old.close();
    await replica(url);
    assert.is((await eventually(() => hook.received[0])).body, body);
  });
});
