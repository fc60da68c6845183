import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { banner, BUY_STATUSES, call, keyed, type Outcome } from '../../load/buyer.js';
import { endpoint } from '../../load/endpoint.js';
import { seeded } from '../../load/random.js';
import { buyerNames, keyOf, SellerProcess } from '../../load/seller.js';
import { tempFolder } from '../../scratch.js';
import { startAdServer } from './ad-server.js';
import { play, type Reply, type Table } from './moves.js';
import { type Buy, CREDIT_LIMIT, type Fault, isOver, OPEN, Oracle, type Report } from './oracle.js';
import { startOperator, writeCatalogue } from './project.js';

export interface Setting {
  seed: string;
  rounds: number;
  /** The unedited project, and the one to run. */
  source: string;
  project: string;
  /** With one, two replicas run. */
  postgresUrl?: string;
}

const MOVES_AT_ONCE = 12;
/** Every so many rounds the price changes, and a replica is killed in the round after. */
const ERA = 6;
const PRICES = [6, 9, Infinity, 9, 14, 7];
const PATIENCE_MS = 60_000;
/** The seller looks for corrections 2, 8, 32 and 128 s after a buy has ended. Any look may fail. */
const REPORTS_PATIENCE_MS = 140_000;
const FIRST_LOOK_MS = 2000;

async function until(isDone: () => boolean | Promise<boolean>, ms = PATIENCE_MS): Promise<boolean> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(100)) {
    if (await isDone()) return true;
  }
  return false;
}

/** Plays until the oracle finds a fault. `counts` says how each tool and command was answered. */
export async function playRounds({ seed, rounds, source, project, postgresUrl }: Setting) {
  const adServer = await startAdServer(seeded(`${seed} ad server`));
  const oracle = new Oracle(adServer);
  const folder = tempFolder();
  const env = {
    DATABASE_URL: postgresUrl ?? `file:${join(folder, 'adcp.db')}`,
    CATALOGUE: join(folder, 'catalogue.json'),
    AD_SERVER_URL: adServer.url,
    ADCP_BUYER_OPERATORS: buyerNames.map((name) => `${name}:*`).join(),
    ADCP_OUTBOX_SPEED: '50',
    ADCP_RATE_LIMIT: '0',
  };
  writeCatalogue(source, env.CATALOGUE, (oracle.price = PRICES[0]!));
  const replicas = Array.from(
    { length: postgresUrl ? 2 : 1 },
    () => new SellerProcess(project, env),
  );
  await Promise.all(replicas.map((replica) => replica.start()));
  const staff = startOperator(project, {
    ...env,
    ADCP_API_KEYS: buyerNames.map((name) => `${name}:${keyOf(name)}`).join(),
  });
  const counts: Record<string, number> = {};
  const count = (what: string) => (counts[what] = (counts[what] ?? 0) + 1);

  let turn = 0;
  /** As a buyer does: again, with the same key, after silence or a transient error. */
  async function send<Fields = Reply>(buyer: string, tool: string, request: object) {
    let reply: Outcome<Fields & Reply> | undefined;
    const isAnswered = await until(async () => {
      const { url } = replicas[turn++ % replicas.length]!;
      reply = await call<Fields & Reply>(url, buyer, tool, request).catch(() => undefined);
      const { recovery, code } = reply?.adcp_error ?? {};
      return reply !== undefined && (recovery !== 'transient' || code === 'CONFLICT');
    });
    assert.ok(isAnswered, `${tool} was never answered: ${JSON.stringify(reply)}`);
    count(`${tool} ${reply!.adcp_error?.code ?? (reply!.task_id ? 'waits' : 'done')}`);
    return reply!;
  }

  async function readBuys(): Promise<Buy[]> {
    const buys = [];
    for (const buyer of buyerNames) {
      let cursor: string | undefined;
      do {
        const request = { status_filter: BUY_STATUSES, pagination: { cursor, max_results: 100 } };
        type Page = { media_buys: Buy[]; pagination: { cursor?: string } };
        const page = await send<Page>(buyer, 'get_media_buys', request);
        buys.push(...page.media_buys.map((buy) => ({ ...buy, buyer })));
        cursor = page.pagination.cursor;
      } while (cursor);
    }
    return buys;
  }

  async function setPrice(price: number): Promise<void> {
    writeCatalogue(source, env.CATALOGUE, (oracle.price = price));
    type Found = { products: { product_id: string; pricing_options: { fixed_price: number }[] }[] };
    for (const { url } of replicas) {
      const isServed = await until(async () => {
        const { products } = await call<Found>(url, 'a', 'get_products', {
          buying_mode: 'wholesale',
        });
        const open = products.find((each) => each.product_id === OPEN.product_id);
        return (open?.pricing_options[0]!.fixed_price ?? Infinity) === price;
      });
      assert.ok(isServed, 'A replica never served the new price.');
    }
  }

  const table: Table = {
    oracle,
    buys: [],
    waiting: new Map(),
    drafts: [],
    subscribed: new Set(),
    reportsUrl: await endpoint<{ result: Report }>(async ({ result }) => [
      200,
      oracle.reports.push(result),
    ]),
    send,
    async operator(...words) {
      const text = await staff.operator(...words);
      count(`${words[0]} ${/^(Approved|Rejected)/.test(text) ? 'done' : 'refused'}`);
      return text;
    },
  };

  async function playRound(round: number): Promise<Fault[]> {
    if (round % ERA === 0 && round > 0) await setPrice(PRICES[(round / ERA) % PRICES.length]!);
    const moves = Array.from({ length: MOVES_AT_ONCE }, (_, index) =>
      play(table, buyerNames[index % buyerNames.length]!, seeded(`${seed} ${round} ${index}`)),
    );
    if (round % (2 * ERA) === ERA + 1) {
      const victim = replicas[round % replicas.length]!;
      moves.push(
        Promise.race(moves)
          .then(() => victim.kill())
          .then(async () => {
            await victim.start();
          }),
      );
      count('kill -9');
    }
    await Promise.all(moves);
    // The seller undoes refused changes meanwhile, so a fault must show in two readings.
    for (let reading = 0; ; reading++) {
      table.buys = await readBuys();
      const faults = oracle.faultsIn(table.buys);
      if (faults.length === 0 || reading > 0) return faults;
    }
  }

  async function stopAll(): Promise<Fault[]> {
    adServer.state.isReliable = true;
    const begun = Date.now();
    const last = table.buys.filter((buy) => !isOver(buy));
    for (const { buyer, media_buy_id } of last)
      await send(buyer, 'update_media_buy', keyed({ media_buy_id, canceled: true }));
    const buys = await readBuys();
    assert.deepEqual(
      buys.filter((buy) => !isOver(buy)),
      [],
      'A buy could not be stopped.',
    );
    const held = () => [...adServer.orders.values()];
    const haveLanded = await until(() => held().every((order) => isOver(order)));
    assert.ok(haveLanded, 'A stop never reached the ad server.');

    const faultsOf = (some: Buy[]) => [
      ...oracle.reportFaults(some.filter((buy) => table.subscribed.has(buy.media_buy_id))),
    ];
    // No look at the last buys fails, so a fault in them stays once each has had one after its
    // final report. That one is at most four times as long after the end.
    await until(() => !faultsOf(last).some(([, text]) => text.endsWith(' 0 final reports')));
    const lookedAt = begun + 4 * (Date.now() - begun) + FIRST_LOOK_MS;
    const isBeyondRepair = async () =>
      Date.now() > lookedAt &&
      /is in step/.test(await staff.operator('outbox')) &&
      faultsOf(last).length > 0;
    await until(() => faultsOf(buys).length === 0 || isBeyondRepair(), REPORTS_PATIENCE_MS);
    return faultsOf(buys);
  }

  try {
    for (const buyer of buyerNames) {
      await send(buyer, 'sync_creatives', keyed({ creatives: [banner('a')] }));
      assert.match(
        await staff.operator('buyer', 'credit', buyer, String(CREDIT_LIMIT), 'USD'),
        /limit of/,
      );
    }
    let faults: Fault[] = [];
    for (let round = 0; round < rounds && faults.length === 0; round++)
      faults = await playRound(round);
    if (faults.length === 0) faults = await stopAll();
    assert.ok(!replicas.some((replica) => replica.hasCrashed), 'A replica crashed.');
    counts['refused by the ad server'] = adServer.state.refusals;
    return { faults, counts, buys: table.buys.length };
  } finally {
    staff.stop();
    await Promise.all(replicas.map((replica) => replica.kill()));
  }
}
