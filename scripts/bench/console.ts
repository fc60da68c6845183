// Each page of the staff console, over HTTP, with 100 and with 100,000 buys.
// They are all one buyer's and all running. Their product has no capacity, except in the last row.
import { join } from 'node:path';
import { openStore } from '../../runtime/store/open.js';
import { linksOn, signIn } from '../conformance/console/crawl.js';
import { seed } from '../conformance/console/seed.js';
import { buildProject, eventually, Stage } from '../conformance/console/stage.js';
import { startPostgres } from '../conformance/postgres.js';
import { tempFolder } from '../scratch.js';
import { median, printTable } from './timing.js';

const SIZES = [100, Number(process.env['BUYS'] ?? 100_000)] as const;
const ROUNDS = 21;
/** Each table that grows with the buys, and its column that holds a buy's id. */
const TABLES = {
  media_buys: 'id',
  media_buy_history: 'media_buy_id',
  buy_words: 'position',
  ledger: 'media_buy_id',
  package_delivery: 'media_buy_id',
  adcp_outbox: 'key',
  adcp_webhook_log: 'subject',
  staff_actions: 'command',
};

const project = await buildProject();

async function copyBuy(url: string, id: string, size: number): Promise<void> {
  const store = await openStore(url, { statementTimeoutMs: 600_000 });
  for (const [table, key] of Object.entries(TABLES)) {
    const isOriginal = `${key} like '%${id}%'`;
    const [row] = (await store.run({ sql: `select * from ${table} where ${isOriginal}` })).rows;
    if (!row) throw new Error(`${table} has no row for the buy.`);
    const values = Object.entries(row).map(([column, value]) => {
      if (String(value).includes(id)) return `replace(${column}, '${id}', '${id}-' || n)`;
      return column === 'id' ? `id || n` : column;
    });
    await store.run({
      sql: `with recursive numbers (n) as (select 2 union all select n + 1 from numbers where n < ${size})
        insert into ${table} (${Object.keys(row).join()})
        select ${values.join()} from ${table}, numbers where ${isOriginal}`,
    });
  }
  // PostgreSQL does this by itself as a table grows.
  if (store.dialect === 'postgres') await store.run({ sql: 'vacuum analyze' });
  await store.close();
}

/** The calendar reads each package that a counted product has in the month. */
async function countSome(url: string): Promise<void> {
  const store = await openStore(url, { statementTimeoutMs: 600_000 });
  await store.run({
    sql: `update ledger set product_id = 'sports_video' where holder like '%-%00'`,
  });
  await store.close();
}

async function consoleWith(size: number, database: string) {
  const stage = await Stage.start(project, database);
  const { running, spring } = await seed(stage);
  const id = running.media_buy_id;
  await stage.seller.operator('buyer', 'credit', 'northwind', '900000000000', 'USD');
  await stage.seller.operator('pause', id, 'A complaint');
  await stage.seller.operator('resume', id);
  await eventually('all is sent', async () =>
    /in step/.test(await stage.seller.operator('outbox')),
  );
  await stage.seller.kill();
  await copyBuy(database, id, size);

  const read = await signIn(await stage.linkFor('Ad ops'));
  const linkTo = async (start: string, on = '/') =>
    linksOn(await read(on)).find((path) => path.startsWith(start))!;
  const pages = {
    Waiting: '/',
    'An order': `/orders/${spring.task_id}`,
    'A creative': await linkTo('/creative'),
    'An account': await linkTo('/accounts'),
    Buys: '/buys',
    'Older buys': await linkTo('/buys?after', '/buys'),
    'A search that all match': '/buys?q=winter+boots',
    'A search that one matches': '/buys?q=called',
    'A search with a common and a rare word': '/buys?q=northwind+called',
    'A buy': `/buys/${id}`,
    Inventory: '/inventory',
    Buyers: '/buyers',
    'A buyer': '/buyers/northwind',
    Invoices: `/invoices?month=${new Date(Date.now() - 86_400_000).toISOString().slice(0, 7)}`,
    'Invoices of a year ago': `/invoices?month=${new Date(Date.now() - 365 * 86_400_000).toISOString().slice(0, 7)}`,
    Status: '/status',
    Activity: '/activity',
  };
  const time = async (name: string) => {
    const started = performance.now();
    await read(pages[name as keyof typeof pages]);
    return performance.now() - started;
  };
  return { stage, names: Object.keys(pages), time };
}

async function measure(database: string, urls: string[]): Promise<void> {
  const small = await consoleWith(SIZES[0], urls[0]!);
  const large = await consoleWith(SIZES[1], urls[1]!);
  const compare = async (name: string, label = name) => {
    const [few, many] = [[], []] as [number[], number[]];
    for (let round = 0; round < ROUNDS; round++) {
      few.push(await small.time(name));
      many.push(await large.time(name));
    }
    const times = [median(few), median(many)].map((ms) => `${ms.toFixed(1)} ms`);
    return [label, ...times, `${(median(many) / median(few)).toFixed(1)}x`];
  };
  const rows = [];
  for (const name of small.names) rows.push(await compare(name));
  await Promise.all(urls.map(countSome));
  rows.push(await compare('Inventory', 'Inventory, with 1 buy in 100 on a counted product'));
  const sizes = SIZES.map((size) => `${size.toLocaleString('en')} buys`);
  printTable([`Console on ${database}`, ...sizes, 'Growth'], rows);
  await Promise.all([small.stage.stop(), large.stage.stop()]);
}

await measure(
  'SQLite',
  SIZES.map(() => `file:${join(tempFolder(), 'seller.db')}`),
);
const clusters = [await startPostgres(), await startPostgres()];
await measure(
  'PostgreSQL',
  clusters.map(({ url }) => url),
).finally(() => Promise.all(clusters.map((cluster) => cluster.remove())));
