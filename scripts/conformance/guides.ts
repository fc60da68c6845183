// Follows the manual's two walk-throughs, block by block, as a reader would.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { createClient } from '../../generated/client.js';
import { tempFolder } from '../scratch.js';
import { type Block, blocksOf } from './blocks.js';
import { check, reportChecks } from './check.js';
import { freePort, startPostgres } from './postgres.js';
import { pack, snapshot } from './scaffold/install.js';
import { run, withServer } from './scaffold/shell.js';

const scratch = tempFolder();
const app = join(scratch, 'app');
const PORT = String(await freePort());

/** The blocks after the one that starts the app run while it does, and then `finish`. */
async function follow(
  blocks: Block[],
  finish: (url: string) => Promise<void>,
  url = '',
): Promise<void> {
  let output = '';
  for (const [index, { file, language, code }] of blocks.entries()) {
    if (file) writeFileSync(join(app, file), code);
    else if (language === 'sql') await database.query(code);
    else if (language === 'text') assert.equal(output, code);
    else if (language !== 'sh') assert.fail(`No file is named for this block:\n${code}`);
    else if (code.endsWith(' app.ts\n')) {
      const rest = (started: string) => follow(blocks.slice(index + 1), finish, started);
      return withServer(app, code.trim(), rest, { PORT });
    } else output = await run(app, `env PORT=${PORT} sh -ec`, code);
  }
  assert.ok(url, 'The page never starts the app.');
  await finish(url);
}

async function assertAppIsIntact(url: string): Promise<void> {
  await run(app, 'npx tsc');
  assert.equal(await (await fetch(new URL('/', url))).text(), 'Your own pages');
  await assert.rejects(createClient({ url }).getMediaBuys({}), { status: 401 });
  const overA2a = createClient({ url: new URL('/a2a', url), token: keyOfApp() });
  assert.equal((await overA2a.getMediaBuys({})).media_buys.length, 1);
}

function keyOfApp(): string | undefined {
  return /buyer:(\w+)/.exec(readFileSync(join(app, '.env'), 'utf8'))?.[1];
}

/** Makes the reply's write fail after the ORM's has succeeded. */
async function assertCommittedTogether(url: string): Promise<void> {
  const client = createClient({ url, token: keyOfApp(), retries: 0 });
  const brand = { domain: 'brand.example' };
  const order = {
    idempotency_key: randomUUID(),
    account: { brand, operator: 'agency.example' },
    brand,
    start_time: 'asap',
    end_time: new Date(Date.now() + 864e5).toISOString(),
    packages: [{ product_id: 'banners', pricing_option_id: 'cpm', budget: 777 }],
  };
  const stored = async () =>
    (await database.query('select id from orders where budget = 777')).rows;

  await database.query(`
    create sequence inserts;
    alter table orders add check (nextval('inserts') > 0) not valid;
    alter table adcp_replies add constraint broken check (reply is null) not valid`);
  await assert.rejects(client.createMediaBuy(order), { code: 'SERVICE_UNAVAILABLE' });
  // A sequence is not rolled back, so it shows that the row had been written.
  assert.equal((await database.query('select is_called from inserts')).rows[0].is_called, true);
  assert.deepEqual(await stored(), []);

  await database.query('alter table adcp_replies drop constraint broken');
  const { media_buy_id: id } = await client.createMediaBuy.andWait(order);
  assert.equal((await client.createMediaBuy.andWait(order)).media_buy_id, id);
  assert.deepEqual(await stored(), [{ id }]);
}

mkdirSync(app);
await pack(await snapshot(join(scratch, 'clone')), join(scratch, 'adcp-codegen'));
const cluster = await startPostgres();
const database = new pg.Client(cluster.url);
await database.connect();

if (await check('docs/express.md', () => follow(blocksOf('express.md'), assertAppIsIntact))) {
  appendFileSync(join(app, '.env'), `DATABASE_URL=${cluster.url}\n`);
  await check('docs/own-database.md', () =>
    follow(blocksOf('own-database.md'), assertCommittedTogether),
  );
}
await database.end();
await cluster.remove();
reportChecks();
