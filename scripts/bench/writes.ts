// Keyed writes on both databases, beside the floor: the same row inserted with nothing around it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { openSellerState } from 'adcp-codegen/runtime';
import { spec } from '../../generated/spec.js';
import { buyRequest, createSeller, withBuys } from '../conformance/durability/seller.js';
import { startPostgres } from '../conformance/postgres.js';
import { tempFolder } from '../scratch.js';
import { median, printTable } from './timing.js';

const CALLERS = 10;
const CALLS = 2000;
const ROUNDS = 5;

async function perSecond(work: (index: number) => Promise<unknown>): Promise<number> {
  const started = performance.now();
  let next = 0;
  const caller = async () => {
    while (next < CALLS) await work(next++);
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  return (CALLS * 1000) / (performance.now() - started);
}

async function measure(name: string, url: string): Promise<string[]> {
  const env = { DATABASE_URL: url, ADCP_RATE_LIMIT: '0', LOG_LEVEL: 'silent' };
  const server = createSeller({ env });
  await server.start();
  const state = await openSellerState(spec, { env });

  const create = async (poNumber: string, isReplay: boolean) => {
    const input = buyRequest(poNumber);
    const outcome = await server.call({ tool: 'create_media_buy', input, caller: { id: 'buyer' } });
    if (!outcome.ok || outcome.json.includes('"replayed":true') !== isReplay) {
      throw new Error(`Wrong reply: ${JSON.stringify(outcome)}`);
    }
  };
  const insert = (index: number) => {
    const row = { media_buy_id: randomUUID(), po_number: `${index}`, caller_id: 'buyer' };
    return withBuys(state.db)
      .insertInto('buys')
      .values({ ...row, is_waiting: 0 })
      .execute();
  };

  const rates: Record<'creates' | 'replays' | 'inserts', number[]> = {
    creates: [],
    replays: [],
    inserts: [],
  };
  for (let round = 0; round < ROUNDS; round++) {
    rates.creates.push(await perSecond((index) => create(`${round}-${index}`, false)));
    rates.replays.push(await perSecond((index) => create(`${round}-${index}`, true)));
    rates.inserts.push(await perSecond(insert));
  }
  await Promise.all([server.close(), state.close()]);
  const ratio = median(rates.creates) / median(rates.inserts);
  return [
    name,
    ...Object.values(rates).map((all) => median(all).toFixed(0)),
    `${ratio.toFixed(2)}x`,
  ];
}

const rows = [await measure('SQLite', `file:${join(tempFolder(), 'adcp.db')}`)];
const cluster = await startPostgres();
try {
  rows.push(await measure('PostgreSQL', cluster.url));
} finally {
  await cluster.remove();
}
console.log(`Keyed create_media_buy, in process, ${CALLERS} callers, commits synced to disk\n`);
printTable(['Database', 'Creates/s', 'Replays/s', 'Bare inserts/s', 'Creates to inserts'], rows);
