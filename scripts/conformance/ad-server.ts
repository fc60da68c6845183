// Buys are made and changed while the ad server misbehaves and replicas are killed. Once all has
// settled, the ad server must hold exactly what buyers are told.
// Usage: tsx scripts/conformance/ad-server.ts [SEED]
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GetMediaBuysResponse } from '../../generated/types/media-buy/get-media-buys-response.js';
import {
  banner,
  BUY_STATUSES,
  type Bought,
  call,
  display,
  keyed,
  order,
  type Outcome,
  succeed,
} from '../load/buyer.js';
import { seeded } from '../load/random.js';
import { buildSeller, buyerNames, SellerProcess } from '../load/seller.js';
import { startUnreliableAdServer, TIMEOUT_MS } from './ad-server/unreliable.js';
import { startPostgres } from './postgres.js';

const BUYS = 500;
const AT_ONCE = 16;
const KILLS = 4;
const CREATIVES = ['x', 'y', 'z'];
/** The last resend, 15 minutes after a failure, then comes after 4.5 s. */
const OUTBOX_SPEED = 200;
const QUIET_MS = 6000;
const PATIENCE_MS = 240_000;

type AdServer = Awaited<ReturnType<typeof startUnreliableAdServer>>;

const seed = process.argv[2] ?? '1';
const project = await buildSeller();

async function until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isDone()); await sleep(50)) {
    assert.ok(Date.now() < deadline, `Gave up waiting for ${what}.`);
  }
}

/** Sends as a buyer does: again, with the same key, after silence or a transient error. */
async function send<Reply>(
  replicas: SellerProcess[],
  buyer: string,
  tool: string,
  request: object,
) {
  let reply: Outcome<Reply> | undefined;
  let turn = Math.floor(Math.random() * replicas.length);
  await until(tool, async () => {
    const { url } = replicas[turn++ % replicas.length]!;
    reply = await call<Reply>(url, buyer, tool, request).catch(() => undefined);
    return reply !== undefined && reply.adcp_error?.recovery !== 'transient';
  });
  // The ad server refuses some orders for good, which ends those buys.
  const code = reply!.adcp_error?.code;
  const mayHaveEnded =
    tool === 'update_media_buy' && ['INVALID_STATE', 'NOT_CANCELLABLE'].includes(code!);
  assert.ok(!code || mayHaveEnded, JSON.stringify(reply));
  return reply!;
}

async function playBuy(
  replicas: SellerProcess[],
  index: number,
  adServer: AdServer,
): Promise<string> {
  const random = seeded(`${seed} buy ${index}`);
  const buyer = buyerNames[index % buyerNames.length]!;
  const creative = () => CREATIVES[Math.floor(random() * CREATIVES.length)]!;
  const assigned = () => ({ creative_assignments: [{ creative_id: creative() }] });
  const packages = [{ ...display, ...assigned() }];
  const {
    media_buy_id,
    packages: [first],
  } = await send<Bought>(replicas, buyer, 'create_media_buy', order({ packages }));

  // These change while the ad server is still busy with their first revision.
  if (index % 3 === 0) await until('a first call', () => adServer.called.has(media_buy_id));

  const inPackage = (fields: object) => ({
    packages: [{ package_id: first!.package_id, ...fields }],
  });
  const changes: [chance: number, fields: object][] = [
    [0.5, inPackage({ budget: 90_000 })],
    [0.3, inPackage(assigned())],
    [0.2, inPackage({ budget: 500 })],
    [0.2, { paused: true }],
    [0.25, { canceled: true }],
  ];
  for (const [chance, fields] of changes) {
    if (random() < chance)
      await send(replicas, buyer, 'update_media_buy', keyed({ media_buy_id, ...fields }));
  }
  if (random() < 0.04) {
    await send(
      replicas,
      buyer,
      'sync_creatives',
      keyed({ creatives: [banner(creative(), `${index}.png`)] }),
    );
  }
  return media_buy_id;
}

/** Each buy of one buyer, as the ad server should have it, from what that buyer is told. */
async function* toldTo(buyer: string, url: string) {
  type Library = { creatives: ReturnType<typeof banner>[] };
  const { creatives } = await succeed<Library>(url, buyer, 'list_creatives', {});
  const files = new Map(creatives.map((each) => [each.creative_id, each.assets.image.url]));
  let cursor: string | undefined;
  do {
    const page = await succeed<GetMediaBuysResponse>(url, buyer, 'get_media_buys', {
      status_filter: BUY_STATUSES,
      pagination: { cursor },
    });
    for (const { media_buy_id, revision, status, packages } of page.media_buys) {
      const items = packages.map(({ budget, creative_approvals = [] }) => ({
        budget,
        isEnabled: status === 'active',
        files: creative_approvals.map((each) => files.get(each.creative_id)),
      }));
      yield [media_buy_id, { revision, items }] as const;
    }
    cursor = page.pagination?.cursor;
  } while (cursor);
}

async function play(
  name: string,
  replicaCount: number,
  database: NodeJS.ProcessEnv,
): Promise<void> {
  const started = performance.now();
  const adServer = await startUnreliableAdServer(seed);
  const env = {
    ...database,
    AD_SERVER_URL: adServer.url,
    AD_SERVER_TIMEOUT_MS: String(TIMEOUT_MS),
    ADCP_OUTBOX_SPEED: String(OUTBOX_SPEED),
    ADCP_RATE_LIMIT: '0',
  };
  const replicas = await Promise.all(
    Array.from({ length: replicaCount }, () => new SellerProcess(project, env).start()),
  );
  for (const buyer of buyerNames) {
    await send(
      replicas,
      buyer,
      'sync_creatives',
      keyed({ creatives: CREATIVES.map((id) => banner(id)) }),
    );
  }

  const made = new Set<string>();
  let next = 0;
  const buying = Array.from({ length: AT_ONCE }, async () => {
    while (next < BUYS) made.add(await playBuy(replicas, next++, adServer));
  });
  const killing = async () => {
    for (let kill = 1; kill <= KILLS; kill++) {
      await until('progress', () => made.size >= (BUYS * kill) / KILLS);
      const replica = replicas[kill % replicas.length]!;
      await replica.kill();
      await replica.start();
    }
  };
  await Promise.all([...buying, killing()]);

  adServer.recover();
  const [first] = replicas as [SellerProcess];
  await until('the outbox to settle', async () => {
    return (
      adServer.quietMs() > QUIET_MS &&
      (await first.operator('outbox')).includes('Everything is in step') &&
      adServer.quietMs() > QUIET_MS
    );
  });
  const told = new Map<string, unknown>();
  for (const buyer of buyerNames)
    for await (const [id, buy] of toldTo(buyer, first.url)) told.set(id, buy);
  assert.equal(made.size, BUYS);
  assert.deepEqual(new Set(told.keys()), made);
  assert.deepEqual(new Set(adServer.orders.keys()), made, 'An order is missing, or is an orphan.');
  for (const [id, buy] of told)
    assert.deepEqual({ id, ...adServer.orders.get(id) }, { id, ...(buy as object) });
  assert.ok(!replicas.some((replica) => replica.hasCrashed));
  assert.ok(
    adServer.counts.overwroteNewer > 0,
    'No late call undid a newer one, so the run shows little.',
  );

  await Promise.all(replicas.map((replica) => replica.kill()));
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  console.log(
    `ok ${name}: ${told.size} orders equal their buys after ${KILLS} kills (${seconds} s)`,
  );
  console.log(`   ${JSON.stringify(adServer.counts)}`);
}

const cluster = await startPostgres();
// Each run ends in a long wait, so they share the machine.
await Promise.all([
  play('SQLite, one replica', 1, {}),
  play('PostgreSQL, two replicas', 2, { DATABASE_URL: cluster.url }),
]).finally(() => cluster.remove());
