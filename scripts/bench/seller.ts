// The scaffolded seller's list tools, in process, with 100 and with 100,000 buys and creatives.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Kysely, sql } from 'kysely';
import { spec } from '../../generated/spec.js';
import { type AdcpServerOptions, openSellerState, type Server } from '../../runtime/index.js';
import { startPostgres } from '../conformance/postgres.js';
import { scaffoldSeller } from '../conformance/seller/project.js';
import { tempFolder } from '../scratch.js';
import { median, printTable } from './timing.js';

const [SMALL, LARGE] = [100, 100_000];
const ROUNDS = 25;

const project = await scaffoldSeller();
const load = (path: string) => import(pathToFileURL(join(project, path)).href);
const { createServer } = (await load('generated/server.ts')) as {
  createServer: (options: AdcpServerOptions) => Server;
};
const { seller } = (await load('src/seller.ts')) as { seller: { specialisms: string[] } };
const { loadCatalogue, sellerOptions } = (await load('generated/seller/index.ts')) as {
  loadCatalogue: (path: string, specialisms: string[]) => { formats: { format_id: object }[] };
  sellerOptions: (seller: object, catalogue: object, env: object) => AdcpServerOptions;
};
const catalogue = loadCatalogue(join(project, 'catalogue.json'), seller.specialisms);
const account = { brand: { domain: 'brand.example' }, operator: 'agency.example' };

async function call(server: Server, size: number, tool: string, input: object) {
  const outcome = await server.call({
    tool,
    input: { account, ...input },
    caller: { id: `b${size}` },
  });
  if (!outcome.ok) throw new Error(outcome.prose);
  return outcome.value as { media_buy_id: string; pagination: { cursor: string } };
}

/** Makes one creative and one running buy through the tools, and copies their rows. */
async function fill(server: Server, db: Kysely<unknown>, size: number): Promise<string> {
  const image = { asset_type: 'image', url: 'https://cdn.example/a.png', width: 300, height: 250 };
  const format_id = catalogue.formats[0]!.format_id;
  await call(server, size, 'sync_creatives', {
    idempotency_key: randomUUID(),
    creatives: [{ creative_id: 'banner', name: 'Banner', format_id, assets: { image } }],
  });
  const item = { product_id: 'run_of_site_display', pricing_option_id: 'auction', budget: 1000 };
  const { media_buy_id } = await call(server, size, 'create_media_buy', {
    idempotency_key: randomUUID(),
    brand: account.brand,
    start_time: 'asap',
    end_time: new Date(Date.now() + 86_400_000).toISOString(),
    packages: [{ ...item, creative_assignments: [{ creative_id: 'banner' }] }],
  });

  const copy = (table: string, kept: string) => `
    with recursive numbers (n) as (select 2 union all select n + 1 from numbers where n < ${size})
    insert into ${table} (id, position, body, ${kept})
    select id || '-' || n, position || '-' || n, replace(body, id, id || '-' || n), ${kept}
    from ${table}, numbers where caller_id = 'b${size}'`;
  const owned = 'caller_id, scope, status';
  await sql.raw(copy('media_buys', `${owned}, due_at, due_status, end_time`)).execute(db);
  await sql
    .raw(copy('creatives', `${owned}, name, format, tags, created_at, updated_at`))
    .execute(db);
  return media_buy_id;
}

async function casesFor(server: Server, db: Kysely<unknown>, size: number) {
  const id = await fill(server, db, size);
  const { cursor } = (await call(server, size, 'get_media_buys', {})).pagination;
  const every = ['pending_creatives', 'pending_start', 'active', 'paused', 'completed', 'canceled'];
  return [
    ['get_media_buys', 'first page of 50', {}],
    ['get_media_buys', 'next page', { pagination: { cursor } }],
    ['get_media_buys', 'six statuses, all accounts', { status_filter: every, account: undefined }],
    ['get_media_buys', 'a status that none has', { status_filter: 'paused' }],
    ['get_media_buys', 'by id', { media_buy_ids: [id] }],
    ['get_media_buy_delivery', 'newest 100', {}],
    ['get_media_buy_delivery', 'by id', { media_buy_ids: [id] }],
    ['list_creatives', 'first page of 50, with its count', {}],
    ['list_creatives', 'by id', { filters: { creative_ids: ['banner'] } }],
    ['list_creatives', 'sorted by name', { sort: { field: 'name' } }],
    ['list_accounts', 'all', {}],
  ] as const;
}

async function measure(database: string, url: string): Promise<void> {
  const env = { DATABASE_URL: url, ADCP_RATE_LIMIT: '0', LOG_LEVEL: 'silent' };
  const server = createServer(sellerOptions(seller, catalogue, env));
  await server.start();
  const state = await openSellerState(spec, { env });
  const db = state.db as unknown as Kysely<unknown>;
  const [small, large] = [await casesFor(server, db, SMALL), await casesFor(server, db, LARGE)];
  // PostgreSQL does this by itself as a table grows.
  if (state.dialect === 'postgres') await sql`vacuum analyze`.execute(db);

  const time = async (size: number, [tool, , input]: (typeof small)[number]) => {
    const started = performance.now();
    await call(server, size, tool, input);
    return performance.now() - started;
  };
  const rows = [];
  for (const [index, [tool, name]] of small.entries()) {
    const [few, many] = [[], []] as [number[], number[]];
    for (let round = 0; round < ROUNDS; round++) {
      few.push(await time(SMALL, small[index]!));
      many.push(await time(LARGE, large[index]!));
    }
    const times = [median(few), median(many)].map((ms) => `${ms.toFixed(2)} ms`);
    rows.push([`\`${tool}\`, ${name}`, ...times, `${(median(many) / median(few)).toFixed(1)}x`]);
  }
  printTable([`Seller on ${database}`, '100 of each', '100,000 of each', 'Growth'], rows);
  await Promise.all([server.close(), state.close()]);
}

await measure('SQLite', `file:${join(tempFolder(), 'seller.db')}`);
const cluster = await startPostgres();
await measure('PostgreSQL', cluster.url).finally(() => cluster.remove());
