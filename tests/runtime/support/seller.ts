import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { pino } from 'pino';
import { suite } from 'uvu';
import { spec } from '../../../generated/spec.js';
import { createAdcpDispatcher } from '../../../runtime/adcp/dispatcher.js';
import { tempFolder } from '../../support/tree.js';

const postgresUrl = process.env.TEST_DATABASE_URL;
const cleanups = [];

export function afterTest(cleanup) {
  cleanups.push(cleanup);
}

/** Defines tests that release what they opened, whether they pass or not. */
export function tests(name, define) {
  const test = suite(name);
  test.after.each(async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  });
  define(test);
  test.run();
}

async function emptySchema() {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(postgresUrl);
  await admin.connect();
  await admin.query(`create schema ${schema}`);
  afterTest(() => admin.query(`drop schema ${schema} cascade`).finally(() => admin.end()));
  const url = new URL(postgresUrl);
  url.searchParams.set('options', `-c search_path=${schema}`);
  return url.href;
}

/** Runs the tests on SQLite, and on PostgreSQL when TEST_DATABASE_URL is set. */
export function onEachDatabase(name, define) {
  const emptyFile = async () => `file:${join(tempFolder(), 'adcp.db')}`;
  tests(`${name} on SQLite`, (test) => define(test, emptyFile));
  onPostgres(name, define);
}

export function onPostgres(name, define) {
  tests(`${name} on PostgreSQL`, (test) => define(postgresUrl ? test : test.skip, emptySchema));
}

export function environment({ mode = 'production', env = {} } = {}) {
  const logs = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  return { logs, log, mode, env, publicUrl: () => 'https://seller.example' };
}

/** A started dispatcher. `call` gives the structured reply, of a success or an error. */
export async function seller({ handlers = [], tools = [], url, env, mode, ...options }) {
  const DATABASE_URL = url ?? `file:${join(tempFolder(), 'adcp.db')}`;
  const around = environment({ mode, env: { DATABASE_URL, ...env } });
  const files = handlers.map((handler) => [`handlers/${handler.definition.name}.ts`, handler]);
  const definition = { spec, tools, handlers: Object.fromEntries(files) };
  const dispatcher = createAdcpDispatcher(definition, options, around);
  afterTest(() => dispatcher.close());
  await dispatcher.start();
  const call = async (tool, input, id = 'buyer') => {
    const outcome = await dispatcher.call({ tool, input, caller: id ? { id } : undefined });
    return JSON.parse(outcome.ok ? outcome.json : outcome.structured.json);
  };
  return { dispatcher, call, logs: around.logs };
}

export const codeOf = (reply) => reply.adcp_error?.code;

export const buy = (fields = {}) => ({
  idempotency_key: randomUUID(),
  account: { account_id: 'main' },
  brand: { domain: 'brand.example' },
  start_time: 'asap',
  end_time: '2099-01-01T00:00:00Z',
  packages: [{ product_id: 'product', pricing_option_id: 'cpm', budget: 1000 }],
  ...fields,
});

export const bought = (id = randomUUID()) => ({
  media_buy_id: id,
  confirmed_at: '2027-01-01T00:00:00Z',
  revision: 1,
  packages: [],
});

export const notes = {
  '001-notes': (db) => db.schema.createTable('notes').addColumn('text', 'text').execute(),
};
export const addNote = (db, note) => db.insertInto('notes').values({ text: note }).execute();
export const readNotes = async (db) =>
  (await db.selectFrom('notes').selectAll().orderBy('text').execute()).map((row) => row.text);

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

export async function eventually(read) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await sleep(10)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never happened: ${read}`);
}

/** A webhook endpoint on loopback. `answer(count)` gives the arguments of `writeHead`. */
export async function receiver(answer = () => [200]) {
  const received = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ path: request.url, headers: request.headers, body });
      response.writeHead(...answer(received.length)).end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterTest(() => server.close());
  return { received, origin: `http://127.0.0.1:${server.address().port}` };
}
