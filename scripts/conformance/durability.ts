// Keyed creates, each sent several times at once, while replicas are killed and the database fails.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSellerState, type SellerState } from 'adcp-codegen/runtime';
import { spec } from '../../generated/spec.js';
import { tempFolder } from '../scratch.js';
import { startReceiver } from './durability/receiver.js';
import { buildReplica, Replica, type Reply } from './durability/replica.js';
import { buyRequest, migrations, withBuys } from './durability/seller.js';
import { startPostgres } from './postgres.js';

const CREATES = 1000;
const COPIES = 3;
const BUYERS = 16;
const KILLS = 6;
const PATIENCE_MS = 120_000;

interface Setup {
  name: string;
  databaseUrl: string;
  replicas: number;
  /** Makes the database unusable while `during` runs. */
  outage(during: () => Promise<void>, state: SellerState, replicas: Replica[]): Promise<void>;
}

async function until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isDone())) {
    assert.ok(Date.now() < deadline, `Gave up waiting for ${what}.`);
    await sleep(25);
  }
}

/** Sends as a buyer does: again after silence or a transient error, until it is acknowledged. */
async function sendUntilAcknowledged(replicas: Replica[], first: number, request: object) {
  let reply: Reply | undefined;
  let turn = first;
  await until('an acknowledgement', async () => {
    reply = await replicas[turn++ % replicas.length]!.call('create_media_buy', request);
    if (reply?.adcp_error) assert.equal(reply.adcp_error.recovery, 'transient');
    return reply !== undefined && !reply.adcp_error;
  });
  return reply!;
}

/** Every fourth buy is confirmed at once. The others are tasks that end in a webhook. */
const hasWebhook = (index: number) => index % 4 !== 0;

async function buy(replicas: Replica[], webhookUrl: string, acknowledged: Map<string, Reply>) {
  let next = 0;
  const buyer = async () => {
    for (let index = next++; index < CREATES; index = next++) {
      const request = buyRequest(`po-${index}`, hasWebhook(index) ? webhookUrl : undefined);
      const replies = await Promise.all(
        Array.from({ length: COPIES }, (_, copy) => sendUntilAcknowledged(replicas, copy, request)),
      );
      const bodies = replies.map((reply) => ({ ...reply, replayed: undefined }));
      for (const body of bodies) assert.deepEqual(body, bodies[0]);
      assert.ok(replies.filter((reply) => !reply.replayed).length <= 1, 'Two copies ran.');
      acknowledged.set(request.po_number, replies[0]!);
    }
  };
  await Promise.all(Array.from({ length: BUYERS }, buyer));
}

async function disturb(setup: Setup, replicas: Replica[], state: SellerState, done: () => number) {
  for (let kill = 1; kill <= KILLS; kill++) {
    await until('progress', () => done() >= (CREATES * kill) / (KILLS + 2));
    const replica = replicas[kill % replicas.length]!;
    await replica.kill();
    await replica.start();
    if (kill === KILLS / 2)
      await setup.outage(() => expectTransientErrors(replicas), state, replicas);
  }
}

async function expectTransientErrors(replicas: Replica[]): Promise<void> {
  for (const replica of replicas) {
    // A new key must be written, and a read cannot add to the buys if it gets through later.
    const request = { task_id: 'any', idempotency_key: randomUUID() };
    const reply = await replica.call('get_task_status', request);
    const { code, recovery } = reply?.adcp_error ?? {};
    assert.deepEqual({ code, recovery }, { code: 'SERVICE_UNAVAILABLE', recovery: 'transient' });
  }
}

async function run(setup: Setup): Promise<void> {
  const started = performance.now();
  const receiver = await startReceiver();
  const replicas = Array.from({ length: setup.replicas }, () => new Replica(setup.databaseUrl));
  const env = { DATABASE_URL: setup.databaseUrl };
  // All start at once on an empty database, so the migrations race too.
  const opening = openSellerState(spec, { migrations, env });
  try {
    const [state] = await Promise.all([opening, ...replicas.map((replica) => replica.start())]);
    const acknowledged = new Map<string, Reply>();
    await Promise.all([
      buy(replicas, receiver.url, acknowledged),
      disturb(setup, replicas, state, () => acknowledged.size),
    ]);

    const buys = await withBuys(state.db).selectFrom('buys').selectAll().execute();
    assert.equal(buys.length, CREATES);
    assert.equal(new Set(buys.map((row) => row.po_number)).size, CREATES);
    const tasks = buys.filter((row) => row.task_id !== null);
    await until('every webhook', () => receiver.accepted.size === tasks.length);
    for (const { po_number, media_buy_id, task_id } of buys) {
      const reply = acknowledged.get(po_number)!;
      assert.equal(reply.task_id ?? reply.media_buy_id, task_id ?? media_buy_id);
      if (task_id === null) continue;
      const deliveries = receiver.accepted.get(po_number)!;
      assert.equal(new Set(deliveries.map((delivery) => delivery.idempotency_key)).size, 1);
      assert.equal(deliveries[0]!.result.media_buy_id, media_buy_id);
      const polled = await replicas[0]!.call('get_task_status', { task_id, include_result: true });
      assert.equal(polled?.result?.media_buy_id, media_buy_id);
    }
    for (const replica of replicas) assert.ok(!replica.hasCrashed && (await replica.isHealthy()));

    const deliveries = [...receiver.accepted.values()].flat().length;
    const seconds = ((performance.now() - started) / 1000).toFixed(0);
    console.log(
      `ok ${setup.name}: ${buys.length} buys from ${CREATES} creates sent ${COPIES} times each, ` +
        `${KILLS} kills, 1 outage, ` +
        `${tasks.length} webhooks in ${deliveries} deliveries (${seconds} s)`,
    );
  } finally {
    await Promise.all(replicas.map((replica) => replica.kill()));
    receiver.close();
    await (await opening).close();
  }
}

await buildReplica();
await run({
  name: 'SQLite, one replica',
  databaseUrl: `file:${join(tempFolder(), 'adcp.db')}`,
  replicas: 1,
  // Another process holds the write lock for longer than a call may take.
  outage: (during, state) => state.transaction(during),
});

const cluster = await startPostgres();
try {
  await run({
    name: 'PostgreSQL, two replicas',
    databaseUrl: cluster.url,
    replicas: 2,
    async outage(during, _state, replicas) {
      await cluster.crash();
      await during();
      for (const replica of replicas) assert.equal(await replica.isHealthy(), false);
      await cluster.restart();
    },
  });
} finally {
  await cluster.remove();
}
